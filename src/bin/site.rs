fn main() {
    loopscope::ui::site::start();
}
