//! Failure drills: what breaks, why, and the smallest fix.
