//! Common EC2 instance types, as they register with ECS.

pub(crate) mod published;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InstanceType {
    pub name: &'static str,
    pub cpu: u32,
    /// What the agent registers, which is less than the nominal size (PLACE-6).
    pub memory: u32,
    /// Whether `memory` is a figure that AWS published for a real instance, rather than our estimate.
    pub measured: bool,
    pub gpu: u32,
    pub enis: u32,
    /// With trunking, for the types that support it (PLACE-8).
    pub trunked_task_enis: Option<u32>,
}

/// The share of nominal memory that an estimate assumes: the measured types register between 90% and 98%.
const ESTIMATED_PERCENT: u64 = 94;
/// The kernel does not shrink with the machine: a 512 MiB instance is reported to have no room for a 475 MiB task.
const LEAST_OVERHEAD: u32 = 64;

const fn estimated(name: &'static str, vcpus: u32, nominal: u32, enis: u32, trunked: u32) -> InstanceType {
    let by_share = (nominal as u64 * ESTIMATED_PERCENT / 100) as u32;
    let by_overhead = nominal.saturating_sub(LEAST_OVERHEAD);
    InstanceType {
        name,
        cpu: vcpus * 1024,
        memory: if by_share < by_overhead { by_share } else { by_overhead },
        measured: false,
        gpu: 0,
        enis,
        trunked_task_enis: if trunked > 0 { Some(trunked) } else { None },
    }
}

const fn measured(name: &'static str, vcpus: u32, memory: u32, enis: u32, trunked: u32) -> InstanceType {
    InstanceType { memory, measured: true, ..estimated(name, vcpus, 0, enis, trunked) }
}

pub const ALL: [InstanceType; 21] = [
    estimated("t3.nano", 2, 512, 2, 0),
    estimated("t3.micro", 2, 1024, 2, 0),
    estimated("t3.small", 2, 2048, 3, 0),
    estimated("t3.medium", 2, 4096, 3, 0),
    estimated("t3.large", 2, 8192, 3, 0),
    estimated("t4g.small", 2, 2048, 3, 0),
    estimated("t4g.medium", 2, 4096, 3, 0),
    measured("m4.large", 2, 7985, 2, 0),
    estimated("m5.large", 2, 8192, 3, 10),
    estimated("m5.xlarge", 4, 16384, 4, 20),
    estimated("m5.2xlarge", 8, 32768, 4, 40),
    estimated("m6i.large", 2, 8192, 3, 10),
    estimated("m6g.large", 2, 8192, 3, 10),
    measured("c4.large", 2, 3768, 3, 0),
    measured("c4.4xlarge", 16, 30158, 8, 0),
    measured("c5.large", 2, 3705, 3, 10),
    estimated("c5.xlarge", 4, 8192, 4, 20),
    estimated("c6g.large", 2, 4096, 3, 10),
    estimated("r5.large", 2, 16384, 3, 10),
    InstanceType { gpu: 1, ..estimated("g4dn.xlarge", 4, 16384, 3, 0) },
    InstanceType { gpu: 4, ..estimated("g4dn.12xlarge", 48, 196_608, 8, 0) },
];

pub fn find(name: &str) -> Option<&'static InstanceType> {
    ALL.iter().find(|known| known.name.eq_ignore_ascii_case(name))
}

impl InstanceType {
    pub fn architecture(&self) -> &'static str {
        // A `g` after the generation marks a Graviton processor.
        if self.name.as_bytes()[2] == b'g' { "arm64" } else { "x86_64" }
    }
}
