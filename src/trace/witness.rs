//! Finds a path that reaches a given behavior in each of two lists.
//!
//! It has to match both behaviors' patterns, and none that comes before either. The search spells paths letter
//! by letter, shortest first. Where both patterns have a wildcard it tries only a letter that no other pattern
//! names, since whatever matches that letter would match any other in its place. So it misses no path.

use std::collections::{HashSet, VecDeque};

use crate::cloudfront::PathPattern;
use crate::cloudfront::pattern::{Comparer, bare};

/// How many places in patterns all the searches for one site may look at.
const BUDGET: usize = 5_000_000;
/// The last is one that CloudFront allows in no pattern.
const SPARE_LETTERS: &[u8] = b"xyz0123456789=";
/// For a path that would otherwise be only a folder or an extension.
const FILE_NAME: &str = "example";

#[derive(Debug, PartialEq)]
pub enum Witness {
    None,
    Found(String),
    /// The budget ran out, so there may be one.
    Guessed(String),
}

#[derive(Default)]
pub struct Search {
    comparer: Comparer,
    spent: usize,
}

/// What has been spelt of the last segment. CloudFront removes an empty one, `.` and `..` before it matches.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Segment {
    Empty,
    Dot,
    TwoDots,
    Name,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// How far each of the two patterns has been used up.
    wanted: [usize; 2],
    /// Each pattern that must not match, with each place that it can have reached.
    avoided: Vec<(usize, usize)>,
    segment: Segment,
}

impl Segment {
    fn after(self, letter: u8) -> Option<Self> {
        match (self, letter) {
            (Self::Name, b'/') => Some(Self::Empty),
            (_, b'/') => None,
            (Self::Empty, b'.') => Some(Self::Dot),
            (Self::Dot, b'.') => Some(Self::TwoDots),
            _ => Some(Self::Name),
        }
    }
}

fn letters(pattern: &PathPattern) -> &[u8] {
    bare(pattern.label()).as_bytes()
}

/// The place, and those behind any stars at it, which may stand for nothing.
fn reachable(pattern: &[u8], place: usize) -> std::ops::RangeInclusive<usize> {
    place..=place + pattern[place..].iter().take_while(|letter| **letter == b'*').count()
}

fn advance(pattern: &[u8], place: usize, letter: u8) -> Option<usize> {
    match *pattern.get(place)? {
        b'*' => Some(place),
        wanted => (wanted == b'?' || wanted == letter).then_some(place + 1),
    }
}

impl Search {
    /// A path for which the last pattern of each list is the first that matches.
    pub fn path_to_the_last_of(&mut self, lists: [&[&PathPattern]; 2]) -> Witness {
        let [Some((first, before_first)), Some((second, before_second))] = lists.map(<[_]>::split_last) else {
            return Witness::None;
        };
        let earlier = || before_first.iter().chain(before_second);
        let is_shadowed = earlier().any(|other| letters(other) == letters(first) || letters(other) == letters(second));
        if is_shadowed || !self.may_overlap(first, second) {
            return Witness::None;
        }
        let rivals = earlier().filter(|other| self.may_overlap(other, first) && self.may_overlap(other, second));
        let rivals: Vec<_> = rivals.copied().collect();
        match self.search(
            [letters(first), letters(second)],
            &rivals.iter().map(|rival| letters(rival)).collect::<Vec<_>>(),
        ) {
            Some(path) => {
                let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
                let file = [folder, FILE_NAME, name].concat();
                let fits =
                    first.matches(&file) && second.matches(&file) && !rivals.iter().any(|rival| rival.matches(&file));
                Witness::Found(if (name.is_empty() || name.starts_with('.')) && fits {
                    file
                } else {
                    path
                })
            }
            None if self.spent > BUDGET => Witness::Guessed(first.examples()[1].clone()),
            None => Witness::None,
        }
    }

    fn may_overlap(&mut self, left: &PathPattern, right: &PathPattern) -> bool {
        self.comparer.overlap(left, right) || self.comparer.is_exhausted()
    }

    fn search(&mut self, wanted: [&[u8]; 2], avoided: &[&[u8]]) -> Option<String> {
        let spare = SPARE_LETTERS
            .iter()
            .copied()
            .find(|spare| avoided.iter().all(|pattern| !pattern.contains(spare)));
        let spread = |(index, place): (usize, usize)| reachable(avoided[index], place).map(move |place| (index, place));
        let start = (0..avoided.len()).flat_map(|index| spread((index, 0))).collect();
        let mut queue = VecDeque::from([(
            State {
                wanted: [0; 2],
                avoided: start,
                segment: Segment::Empty,
            },
            vec![b'/'],
        )]);
        let mut visited = HashSet::new();
        while let Some((state, path)) = queue.pop_front().filter(|_| self.spent <= BUDGET) {
            let [first, second] = [0, 1].map(|which| reachable(wanted[which], state.wanted[which]));
            let is_avoided = state
                .avoided
                .iter()
                .any(|(index, place)| *place == avoided[*index].len());
            let is_complete = *first.end() == wanted[0].len() && *second.end() == wanted[1].len();
            if is_complete && !is_avoided && matches!(state.segment, Segment::Empty | Segment::Name) {
                return Some(String::from_utf8_lossy(&path).into_owned());
            }
            for places in first.flat_map(|first| second.clone().map(move |second| [first, second])) {
                self.spent += state.avoided.len() + path.len();
                let named = [0, 1].into_iter().find_map(|which| {
                    wanted[which]
                        .get(places[which])
                        .filter(|letter| !b"*?".contains(letter))
                });
                let letter = named.copied().or(spare).unwrap_or(b'!');
                let moved = [0, 1].map(|which| advance(wanted[which], places[which], letter));
                let ([Some(first), Some(second)], Some(segment)) = (moved, state.segment.after(letter)) else {
                    continue;
                };
                let step = |&(index, place): &(usize, usize)| Some((index, advance(avoided[index], place, letter)?));
                let mut avoided: Vec<_> = state.avoided.iter().filter_map(step).flat_map(spread).collect();
                avoided.sort_unstable();
                avoided.dedup();
                let next = State {
                    wanted: [first, second],
                    avoided,
                    segment,
                };
                if self.spent <= BUDGET && visited.insert(next.clone()) {
                    queue.push_back((next, [&path[..], &[letter]].concat()));
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn search(first: &[&str], second: &[&str]) -> Witness {
        let [first, second]: [Vec<PathPattern>; 2] =
            [first, second].map(|list| list.iter().map(|text| (*text).into()).collect());
        Search::default().path_to_the_last_of([&first.iter().collect::<Vec<_>>(), &second.iter().collect::<Vec<_>>()])
    }

    #[test]
    fn a_path_reaches_both_behaviors() {
        for (why, first, second, want) in [
            ("a behavior goes", &["/a/*"][..], &[""][..], Some("/a/example")),
            ("a suffix comes first", &["/a/*"], &["*.pdf"], Some("/a/example.pdf")),
            ("a pattern narrows", &["/a*"], &["/a", "/a/*", ""], Some("/ax")),
            ("two patterns cover one", &["/a*"], &["/a", "/a?*", ""], None),
            ("an empty folder is no path", &["/a/*/b"], &[""], Some("/a/x/b")),
            ("the same lists", &["/a/*"], &["/a/*", ""], None),
        ] {
            assert_eq!(
                search(first, second),
                want.map_or(Witness::None, |path| Witness::Found(path.into())),
                "{why}"
            );
        }
    }

    #[test]
    fn it_finds_a_path_whenever_trying_them_all_does() {
        let longer = |paths: &Vec<String>| {
            Some(
                paths
                    .iter()
                    .flat_map(|path| "abx/.".chars().map(move |letter| format!("{path}{letter}")))
                    .collect(),
            )
        };
        let is_normal =
            |path: &str| !path.contains("//") && path.split('/').all(|segment| segment != "." && segment != "..");
        let paths: Vec<String> = std::iter::successors(Some(vec!["/".to_owned()]), longer)
            .take(5)
            .flatten()
            .filter(|path| is_normal(path))
            .collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut paths_found = 0;
        for _ in 0..600 {
            let lists: [Vec<PathPattern>; 2] = [(); 2].map(|()| {
                let count = random.usize(1..4);
                let mut text = || {
                    (0..random.usize(1..4))
                        .filter_map(|_| random.choice("ab/.**?".chars().collect::<Vec<_>>()))
                        .collect::<String>()
                };
                (0..count).map(|_| text().as_str().into()).collect()
            });
            let reaches = |path: &str| {
                lists
                    .iter()
                    .all(|list| list.iter().position(|one| one.matches(path)) == Some(list.len() - 1))
            };
            let [first, second] = lists.each_ref().map(|list| list.iter().collect::<Vec<_>>());
            match Search::default().path_to_the_last_of([&first, &second]) {
                Witness::Found(path) => {
                    paths_found += 1;
                    assert_eq!([reaches(&path), is_normal(&path)], [true; 2], "{lists:?} {path}");
                }
                other => assert_eq!(paths.iter().find(|path| reaches(path)), None, "{lists:?} {other:?}"),
            }
        }
        assert!(paths_found > 50, "{paths_found}");
    }

    #[test]
    fn a_search_that_gives_up_does_not_say_no() {
        let rivals: Vec<_> = ('a'..='t')
            .map(|letter| format!("*{letter}{}", "?".repeat(20)))
            .collect();
        let mut first: Vec<_> = rivals.iter().map(String::as_str).collect();
        let last = "*a*b*c*d*e*f*g*h*i*j*k*l*m*n*o*p*q*r*s*t*";
        first.extend(["*t*", last]);
        assert!(matches!(search(&first, &[""]), Witness::Guessed(_)));
    }
}
