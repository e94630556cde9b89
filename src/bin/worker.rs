fn main() {
    loopscope::ui::yaml_worker::serve();
}
