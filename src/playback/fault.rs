//! The kinds of thing that a viewer can do to a cluster.

/// Declares [`Fault`] and its lists from one table, so that none of them can lack a fault.
macro_rules! faults {
    ($first:ident = $first_word:literal, $($fault:ident = $word:literal,)*) => {
        /// What an [`Offer`](super::Offer) does. A fault and its repair are one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Fault { $first, $($fault,)* }

        impl Fault {
            pub const ALL: &[Self] = &[Self::$first, $(Self::$fault,)*];

            /// Every word, set apart by spaces.
            pub(super) const WORDS: &str = concat!($first_word, $(" ", $word,)*);

            /// Its name in an embed's `faults` attribute, a lesson and an exercise. Saved files hold these.
            pub const fn word(self) -> &'static str {
                match self {
                    Self::$first => $first_word,
                    $(Self::$fault => $word,)*
                }
            }
        }
    };
}

faults! {
    Kill = "kill",
    Crash = "crash",
    Sicken = "sicken",
    Image = "image",
    Instance = "instance",
    Add = "add",
    Zone = "zone",
    Unreachable = "unreachable",
    Deploy = "deploy",
    BadDeploy = "bad-deploy",
    Drain = "drain",
    Spot = "spot",
    Agent = "agent",
    Load = "load",
    Scale = "scale",
    Job = "job",
    Restart = "restart",
    Reading = "reading",
    Cooldown = "cooldown",
    Gate = "gate",
    UnhealthyDeploy = "unhealthy-deploy",
    ErrorDeploy = "error-deploy",
    StopDeploy = "stop-deploy",
}

impl Fault {
    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|fault| fault.word() == word)
    }

    /// Whether it is a plain button, for a service with jobs or one without. The others fold away.
    pub fn is_common(self, has_jobs: bool) -> bool {
        use Fault::*;
        match self {
            Kill | Crash | Sicken | Image | Instance | Add | Zone => !has_jobs,
            Job | Restart | Reading | Cooldown | Gate => has_jobs,
            Unreachable | Deploy | BadDeploy | Drain | Spot | Agent | Load | Scale => false,
            UnhealthyDeploy | ErrorDeploy | StopDeploy => false,
        }
    }

    /// It starts or stops a deployment.
    pub fn is_about_releases(self) -> bool {
        use Fault::*;
        matches!(self, Deploy | BadDeploy | UnhealthyDeploy | ErrorDeploy | StopDeploy)
    }

    /// A double click on its button does it twice. On one that breaks something, that is taken for a slip.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn repeats(self) -> bool {
        use Fault::*;
        matches!(self, Add | Job | Scale | Load)
    }

    /// It breaks nothing, so it is not drawn as a danger.
    pub fn is_harmless(self) -> bool {
        use Fault::*;
        match self {
            Scale | Add | Deploy | Job | Cooldown | Gate | StopDeploy => true,
            Kill | Crash | Sicken | Image | Instance | Zone | Unreachable | BadDeploy | Drain | Spot | Agent | Load
            | Restart | Reading | UnhealthyDeploy | ErrorDeploy => false,
        }
    }
}
