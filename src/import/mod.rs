//! Real ECS files, merged into one scenario.
