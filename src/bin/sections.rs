fn main() {
    loopscope::ui::sections::start();
}
