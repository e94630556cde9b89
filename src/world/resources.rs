//! What an instance has and a task reserves.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Resources {
    pub cpu: u32,
    pub memory: u32,
    pub gpu: u32,
    /// Network interfaces for tasks. `u32::MAX` in a host's capacity means no limit.
    pub enis: u32,
}

impl Resources {
    fn each(self, other: Self, combine: fn(u32, u32) -> u32) -> Self {
        Self {
            cpu: combine(self.cpu, other.cpu),
            memory: combine(self.memory, other.memory),
            gpu: combine(self.gpu, other.gpu),
            enis: combine(self.enis, other.enis),
        }
    }

    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        self.each(other, u32::saturating_add)
    }

    #[must_use]
    pub fn minus(self, other: Self) -> Self {
        self.each(other, u32::saturating_sub)
    }

    #[must_use]
    pub fn max(self, other: Self) -> Self {
        self.each(other, u32::max)
    }

    pub fn covers(self, needs: Self) -> bool {
        needs.minus(self) == Self::default()
    }
}
