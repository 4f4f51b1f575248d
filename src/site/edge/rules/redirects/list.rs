//! The rule for `redirects`: the list, and which code looks a path up in it.
//!
//! A redirect that an earlier one covers is left out. Of the others, the first match is always the longest.

mod cost;
mod look_up;
mod table;

use std::cell::OnceCell;
use std::collections::BTreeMap;

pub use cost::BUDGET;
pub use look_up::{Layout, LookUp};

#[derive(Clone, Debug)]
pub struct Redirect {
    /// Without a final `*`.
    pub from: String,
    pub is_prefix: bool,
    /// A final `*` stands for the rest of the path.
    pub to: String,
    pub status: u16,
}

pub struct Redirects {
    pub list: Vec<Redirect>,
    /// The site has no origin, so nothing but these answers.
    pub are_alone: bool,
    /// For each `Layout`. All of a site's functions have the same.
    look_ups: [OnceCell<LookUp>; Layout::ALL.len()],
}

impl Redirect {
    /// What is left of a path that it matches.
    pub fn rest<'a>(&self, path: &'a str) -> Option<&'a str> {
        if self.is_prefix {
            path.strip_prefix(&self.from)
        } else {
            (path == self.from).then_some("")
        }
    }
}

impl Redirects {
    pub fn new(list: Vec<Redirect>, are_alone: bool) -> Self {
        Self {
            list,
            are_alone,
            look_ups: Default::default(),
        }
    }

    /// For each redirect, the position of an earlier one that takes all of its requests.
    pub fn covering(&self) -> Vec<Option<usize>> {
        let (mut exact, mut prefixes) = (BTreeMap::new(), Vec::<(usize, &str)>::new());
        let mut all = Vec::new();
        for (index, Redirect { from, is_prefix, .. }) in self.list.iter().enumerate() {
            let mut earlier = prefixes
                .iter()
                .find(|(_, prefix)| from.starts_with(prefix))
                .map(|(index, _)| *index);
            if *is_prefix {
                prefixes.push((index, from));
            } else if *exact.entry(from).or_insert(index) != index {
                earlier = Some(exact[from]);
            }
            all.push(earlier);
        }
        all
    }

    /// The code for a function that has `room` bytes left. If none fits, this does not either.
    ///
    /// One table is smallest, and is what published functions have. So it stays unless it is too slow.
    pub fn look_up_within(&self, room: usize) -> &LookUp {
        let fits = |look_up: &&LookUp| look_up.javascript.len() <= room;
        let Some(one_table) = Layout::ONE_TABLE
            .into_iter()
            .map(|layout| self.look_up(layout))
            .find(fits)
        else {
            return self.look_up(Layout::Digests);
        };
        if one_table.cost <= BUDGET {
            return one_table;
        }
        let split = Layout::SPLIT.into_iter().map(|layout| self.look_up(layout)).find(fits);
        split.filter(|split| split.cost < one_table.cost).unwrap_or(one_table)
    }

    pub fn look_up(&self, layout: Layout) -> &LookUp {
        self.look_ups[layout as usize].get_or_init(|| {
            let reached = self
                .list
                .iter()
                .zip(self.covering())
                .filter(|(_, earlier)| earlier.is_none());
            let reached: Vec<_> = reached.map(|(redirect, _)| redirect).collect();
            LookUp::new(&reached, layout)
        })
    }
}
