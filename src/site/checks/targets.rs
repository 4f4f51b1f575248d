//! Which origins each behavior reaches, looked up once, since the checks compare every pair of behaviors.

use std::collections::BTreeMap;

use crate::cloudfront::{Config, Origin, Ref};

pub struct Targets {
    /// For each of `Config::behaviors`, the positions of its origins, the primary first.
    origins: Vec<Vec<usize>>,
    /// For each origin, the position of the first one that has the same files.
    files: Vec<usize>,
    /// Likewise for the same bucket or host, whatever the folder.
    places: Vec<usize>,
}

impl Targets {
    pub fn of<'a>(config: &'a Config<Ref>) -> Self {
        let position = |id: &str| config.origins.iter().position(|origin| origin.id == id);
        let behind = |target: &str| match config.group(target) {
            Some(group) => group.members.iter().filter_map(|id| position(id)).collect(),
            None => position(target).into_iter().collect(),
        };
        let (mut first_with, mut first_at) = (BTreeMap::new(), BTreeMap::new());
        let firsts = |(index, origin): (usize, &'a Origin<Ref>)| {
            let files @ (place, _) = origin.files();
            (
                *first_with.entry(files).or_insert(index),
                *first_at.entry(place).or_insert(index),
            )
        };
        let (files, places) = config.origins.iter().enumerate().map(firsts).unzip();
        Self {
            origins: config.behaviors().map(|behavior| behind(&behavior.target)).collect(),
            files,
            places,
        }
    }

    pub fn origins(&self, behavior: usize) -> &[usize] {
        &self.origins[behavior]
    }

    /// The folders of each two origins of these behaviors that have one bucket or host, and different folders in it.
    pub fn folders_in_one_place<'a>(&self, config: &'a Config<Ref>, one: usize, other: usize) -> Vec<[&'a str; 2]> {
        let pairs = self.origins[one]
            .iter()
            .flat_map(|own| self.origins[other].iter().map(move |theirs| [*own, *theirs]));
        let near = pairs.filter(|[own, theirs]| {
            self.places[*own] == self.places[*theirs] && self.files[*own] != self.files[*theirs]
        });
        near.map(|pair| pair.map(|origin| config.origins[origin].files().1))
            .collect()
    }

    /// Whether one path leads both behaviors to the same file.
    pub fn share_files(&self, one: usize, other: usize) -> bool {
        let is_behind_other = |origin: &usize| {
            self.origins[other]
                .iter()
                .any(|own| self.files[*own] == self.files[*origin])
        };
        self.origins[one].iter().any(is_behind_other)
    }
}
