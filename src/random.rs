//! Hashing and seeded draws. Saved links depend on these exact values, which no crate promises to keep.

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's finaliser.
fn mix(value: u64) -> u64 {
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hash(u64);

impl Hash {
    #[must_use]
    pub fn number(self, value: u64) -> Self {
        Self(mix(self.0.wrapping_add(GOLDEN_GAMMA) ^ value))
    }

    #[must_use]
    pub fn text(self, text: &str) -> Self {
        text.bytes().fold(self.number(text.len() as u64), |hash, byte| hash.number(byte.into()))
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}

/// One stream of draws. Each service has its own for each purpose, so an extra draw reshuffles nothing else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stream(u64);

impl Stream {
    pub fn new(seed: u64, owner: &str, purpose: &str) -> Self {
        Self(Hash::default().number(seed).text(owner).text(purpose).finish())
    }

    /// An index under `count`. A choice of one draws nothing.
    pub fn below(&mut self, count: usize) -> usize {
        if count <= 1 {
            return 0;
        }
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        (((mix(self.0) >> 32) * count as u64) >> 32) as usize
    }
}
