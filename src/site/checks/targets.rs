//! Which origins each behavior reaches, looked up once, since the checks compare every pair of behaviors.

use std::collections::BTreeMap;

use crate::cloudfront::{Config, Ref};

pub struct Targets {
    /// For each of `Config::behaviors`, the positions of its origins, the primary first.
    origins: Vec<Vec<usize>>,
    /// For each origin, the position of the first origin that has the same files.
    files: Vec<usize>,
    /// For each origin, the position of the first origin that has the same bucket or host, whatever the folder.
    hosts: Vec<usize>,
}

impl Targets {
    pub fn of(config: &Config<Ref>) -> Self {
        let position = |id: &str| config.origins.iter().position(|origin| origin.id == id);
        let behind = |target: &str| match config.group(target) {
            Some(group) => group.members.iter().filter_map(|id| position(id)).collect(),
            None => position(target).into_iter().collect(),
        };
        let mut targets = Self {
            origins: config.behaviors().map(|behavior| behind(&behavior.target)).collect(),
            files: Vec::new(),
            hosts: Vec::new(),
        };
        let mut first_with_files = BTreeMap::new();
        let mut first_with_host = BTreeMap::new();
        for (index, origin) in config.origins.iter().enumerate() {
            let (host, folder) = origin.files();
            let same_files = first_with_files.entry((host, folder)).or_insert(index);
            let same_host = first_with_host.entry(host).or_insert(index);
            targets.files.push(*same_files);
            targets.hosts.push(*same_host);
        }
        targets
    }

    pub fn origins(&self, behavior: usize) -> &[usize] {
        &self.origins[behavior]
    }

    /// Wherever an origin of each behavior has the same bucket or host but another folder, the pair of those folders.
    /// `one` and `other` are positions in `Config::behaviors`.
    pub fn folders_in_one_place<'a>(&self, config: &'a Config<Ref>, one: usize, other: usize) -> Vec<[&'a str; 2]> {
        let mut pairs = Vec::new();
        for &ours in &self.origins[one] {
            for &theirs in &self.origins[other] {
                if self.hosts[ours] == self.hosts[theirs] && self.files[ours] != self.files[theirs] {
                    let (_, our_folder) = config.origins[ours].files();
                    let (_, their_folder) = config.origins[theirs].files();
                    pairs.push([our_folder, their_folder]);
                }
            }
        }
        pairs
    }

    /// Whether one path leads both behaviors to the same file.
    pub fn share_files(&self, one: usize, other: usize) -> bool {
        let files_of = |behavior: usize| self.origins[behavior].iter().map(|origin| self.files[*origin]);
        files_of(one).any(|ours| files_of(other).any(|theirs| ours == theirs))
    }
}
