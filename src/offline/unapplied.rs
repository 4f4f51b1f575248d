//! The parts of a settled site that are not applied, which its conditions would go on reporting.

use std::fmt;

use crate::document::fitting_lines;
use crate::engine::{Answer, DEPLOYED, Instability, STABLE};
use crate::rollout::Obstacle;

/// One line of a condition's message.
pub struct Unapplied {
    pub condition: &'static str,
    pub obstacle: Obstacle,
}

impl fmt::Display for Unapplied {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.obstacle.fmt(formatter)
    }
}

pub fn unapplied_parts(answer: &Answer) -> Vec<Unapplied> {
    let mut parts = Vec::new();
    for obstacle in &answer.obstacles {
        parts.push(Unapplied {
            condition: DEPLOYED,
            obstacle: obstacle.clone(),
        });
    }
    for obstacle in stable_condition_lines(&answer.instability) {
        parts.push(Unapplied {
            condition: STABLE,
            obstacle,
        });
    }
    parts
}

/// The lines of the `Stable` condition: as many as its message has room for, and then a count of the rest.
fn stable_condition_lines(instability: &Instability) -> Vec<Obstacle> {
    let diagnostics = instability.sorted();
    let (shown, hidden) = diagnostics.split_at(fitting_lines(&diagnostics).len());
    let mut obstacles = Vec::new();
    for diagnostic in shown {
        let fault = format!("{}: {}", diagnostic.path, diagnostic.fault);
        obstacles.push(Obstacle::new(fault, &diagnostic.fix));
    }
    if !hidden.is_empty() {
        obstacles.push(Obstacle::without_fix(format!("and {} more", hidden.len())));
    }
    obstacles
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::{Code, Diagnostic, Path, join_capped};

    #[test]
    fn what_is_held_is_told_in_the_lines_of_the_condition() {
        for (why, count) in [("none", 0), ("all fit", 3), ("the message is capped", 500)] {
            let held = |index| Diagnostic::refusal(Code::Held, Path::from("origins").index(index), "stays", "wait");
            let instability = Instability {
                held: (0..count).map(held).collect(),
                rewritten: Vec::new(),
            };
            let obstacles = stable_condition_lines(&instability);
            let lines: Vec<_> = obstacles.iter().map(Obstacle::to_string).collect();
            assert_eq!(lines.join("\n"), join_capped(&instability.held, 0), "{why}");
        }
    }
}
