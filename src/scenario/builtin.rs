//! The scenarios that ship with the product, from `static/scenarios`.

use super::read::json;
use super::{Problem, Script};

pub struct BuiltIn {
    pub id: &'static str,
    pub shelf: Shelf,
    pub text: &'static str,
}

/// A built-in scenario without its text.
pub struct Listed {
    pub id: &'static str,
    pub shelf: Shelf,
    pub title: &'static str,
}

/// Where a scenario is listed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shelf {
    Basics,
    Deployments,
    Placement,
    Hosts,
    Capacity,
    Incidents,
    Watchdog,
}

/// The third quoted text of a file that starts with its version and its title. A test holds it to the real reader.
const fn title_in(file: &[u8]) -> &[u8] {
    let mut quotes = 0;
    let mut start = 0;
    let mut at = 0;
    while quotes < 6 {
        if file[at] == b'"' {
            quotes += 1;
            start = if quotes == 5 { at + 1 } else { start };
        }
        at += 1;
    }
    file.split_at(at - 1).0.split_at(start).1
}

macro_rules! shelves {
    ($($shelf:ident: $($id:literal)*;)*) => {
        /// Apart from [`ALL`], so that an embed can name them without carrying them.
        pub const IDS: &[&str] = &[$($($id,)*)*];

        /// Apart from [`ALL`] too, for the playground's gallery.
        pub const LISTED: &[Listed] = &[$($(Listed {
            id: $id,
            shelf: Shelf::$shelf,
            title: {
                const TITLE: &[u8] = title_in(include_bytes!(concat!("../../static/scenarios/", $id, ".json")));
                // A slice would keep the whole file in the binary, and a copy does not.
                const COPY: [u8; TITLE.len()] = *TITLE.first_chunk().unwrap();
                match str::from_utf8(&COPY) {
                    Ok(title) => title,
                    Err(_) => panic!("a title is not UTF-8"),
                }
            },
        },)*)*];

        pub const ALL: &[BuiltIn] = &[$($(BuiltIn {
            id: $id,
            shelf: Shelf::$shelf,
            text: include_str!(concat!("../../static/scenarios/", $id, ".json")),
        },)*)*];
    };
}

shelves! {
    Basics: "control-loop" "replacement" "no-headroom" "throttle" "crash-loop" "daemon" "binpack" "rebalancing"
        "playground" "first-minute";
    Deployments: "rolling-deployment" "own-revision" "circuit-breaker" "load-balancer" "bad-release" "blue-green"
        "canary" "linear";
    Placement: "spread" "distinct-instance" "member-of" "gpus" "competing-services" "packing";
    Hosts: "draining" "spot-interruption" "zone-failure" "zone-unreachable";
    Capacity: "fargate" "fargate-spot" "base-and-weight" "managed-scaling" "target-tracking" "zone-at-peak"
        "large-cluster";
    Incidents: "incident-rounding" "incident-host-port" "incident-no-room" "incident-lopsided" "incident-fargate-skew"
        "incident-idle-instances" "incident-missing-daemon" "incident-grace-period" "incident-overload"
        "incident-first-deployment" "incident-endless-pulls" "incident-nominal-memory" "incident-network-interfaces"
        "incident-stuck-drain" "incident-silent-agent" "incident-half-capacity";
    Watchdog: "watchdog" "watchdog-fix" "watchdog-second-hole" "watchdog-gate" "watchdog-storm";
}

pub fn find(id: &str) -> Option<&'static BuiltIn> {
    ALL.iter().find(|each| each.id == id)
}

/// The one that the playground opens on.
pub const FIRST: &str = include_str!("../../static/scenarios/first-minute.json");

impl BuiltIn {
    pub fn script(&self) -> Result<Script, Problem> {
        json::parse(self.text)?.script()
    }

    pub fn title(&self) -> String {
        let title =
            json::parse(self.text).ok().and_then(|document| Some(document.root.get("title")?.as_str()?.to_owned()));
        title.unwrap_or_default()
    }
}
