//! How far a site has come, in the words of its `Deployed` condition.

use crate::plan::Kind;
use crate::plan::kinds::record;

/// The reason of the `Deployed` condition.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    #[default]
    Deployed,
    Disabled,
    Observed,
    Paused,
    Waiting,
    AdoptionBlocked,
    Failed,
}

impl Phase {
    /// A site whose parts are in several phases reports the gravest.
    fn gravity(self) -> u8 {
        match self {
            Self::Deployed => 0,
            Self::Disabled => 1,
            Self::Observed => 2,
            Self::Paused => 3,
            Self::Waiting => 4,
            Self::AdoptionBlocked => 5,
            Self::Failed => 6,
        }
    }

    /// Waiting will not clear it.
    pub fn is_stuck(self) -> bool {
        matches!(self, Self::AdoptionBlocked | Self::Failed)
    }
}

/// What a site can wait for.
#[derive(Clone, Copy, PartialEq)]
pub enum Awaited {
    User,
    Deletion,
    /// A resource that the distribution needs, with its `Kind::slowness`.
    Prerequisite(u8),
    OldRecords,
    Distribution,
    Records,
    /// Something that only follows from one of the others.
    Consequence,
}

impl Awaited {
    pub fn for_kind(kind: &Kind) -> Self {
        if kind == &record::KIND || kind == &record::EXTERNAL {
            Self::Records
        } else {
            Self::Prerequisite(kind.slowness)
        }
    }

    /// Only the waits of the highest priority are told. A cause has a higher priority than its consequences.
    fn priority(self) -> u16 {
        match self {
            Self::User => 500,
            Self::Deletion => 400,
            Self::Prerequisite(slowness) => 100 + u16::from(slowness),
            Self::OldRecords => 4,
            Self::Distribution => 3,
            Self::Records => 2,
            Self::Consequence => 1,
        }
    }
}

#[derive(Default)]
pub struct Progress {
    /// The gravest phase that any part of the site is in.
    pub phase: Phase,
    /// The notes that waiting will not clear.
    pub obstacles: Vec<String>,
    notes: Vec<String>,
    first_awaited: Option<Awaited>,
    waits: Vec<String>,
}

impl Progress {
    pub fn note(&mut self, phase: Phase, line: String) {
        if self.notes.contains(&line) {
            return;
        }
        if phase.is_stuck() {
            self.obstacles.push(line.clone());
        }
        if phase.gravity() > self.phase.gravity() {
            self.phase = phase;
            self.notes.insert(0, line);
        } else {
            self.notes.push(line);
        }
    }

    /// Only what comes first is told. Each new message is a write to the composite, and some fifty
    /// writes in a burst open Crossplane's circuit breaker.
    pub fn wait(&mut self, awaited: Awaited, what: impl AsRef<str>) {
        if !self.phase.is_stuck() {
            self.phase = Phase::Waiting;
        }
        if self
            .first_awaited
            .is_none_or(|first| awaited.priority() > first.priority())
        {
            self.first_awaited = Some(awaited);
            self.waits.clear();
        }
        if self.first_awaited == Some(awaited) {
            let line = format!("waiting for {}", what.as_ref());
            if !self.waits.contains(&line) {
                self.waits.push(line);
            }
        }
    }

    pub fn wait_for_deletion(&mut self, key: &str) {
        self.wait(
            Awaited::Deletion,
            format!("{key}, which is being deleted, to be made again"),
        );
    }

    pub fn fail(&mut self, line: String) {
        self.note(Phase::Failed, line);
    }

    pub fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Deployed | Phase::Disabled | Phase::Observed)
    }

    pub fn waits_for_aws(&self) -> bool {
        self.phase == Phase::Waiting && self.first_awaited != Some(Awaited::User)
    }

    /// The gravest comes first.
    pub fn lines(&self) -> Vec<&String> {
        if self.phase.is_stuck() {
            self.notes.iter().chain(&self.waits).collect()
        } else {
            self.waits.iter().chain(&self.notes).collect()
        }
    }
}
