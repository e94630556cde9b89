use loopscope::ui::{sections, worker, yaml_worker};

fn main() {
    worker::serve(|job, request, progress| match job {
        worker::Job::Yaml => yaml_worker::answer(request),
        worker::Job::Check => sections::check::answer(request, progress),
        worker::Job::Train => sections::train::answer(request, progress),
    });
}
