//! `loopscope grade`.

use super::Failure;
use crate::text::Catalogue;
use std::io::Write;

#[derive(clap::Args)]
pub(super) struct Arguments {}

pub(super) fn run(_: &Arguments, _: &Catalogue, _: &mut dyn Write) -> Result<(), Failure> {
    Err(Failure::Verdict)
}
