//! The hour of `large.json` and nothing else, so that `hour-in-wasm.mjs` can time the core alone.

use loopscope::scenario::read::json;
use loopscope::timeline::Simulation;

fn main() {
    let script = json::parse(include_str!("large.json")).and_then(|document| document.script());
    std::hint::black_box(Simulation::finished(script.expect("the scenario is valid").into()));
}
