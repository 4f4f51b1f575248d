//! How far a site has come, in the words of its `Deployed` condition.

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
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

#[derive(Default)]
pub struct Progress {
    /// The gravest that was met.
    pub phase: Phase,
    pub lines: Vec<String>,
}

impl Progress {
    pub fn note(&mut self, phase: Phase, line: String) {
        if phase > self.phase {
            self.phase = phase;
            self.lines.insert(0, line);
        } else {
            self.lines.push(line);
        }
    }

    pub fn wait(&mut self, awaited: impl AsRef<str>) {
        self.note(Phase::Waiting, format!("waiting for {}", awaited.as_ref()));
    }

    pub fn fail(&mut self, line: String) {
        self.note(Phase::Failed, line);
    }

    pub fn is_done(&self) -> bool {
        self.phase <= Phase::Observed
    }
}
