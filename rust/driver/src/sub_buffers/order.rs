//! The order in which parts may go, as NVIDIA's driver mishandles parts that overlap.
//!
//! It crashes when it frees a part that a newer one overlaps. And when it frees one that several older ones overlap, it
//! may leave them pointing at freed memory, which their next command follows. A part of the same range does no harm.

use super::Part;
use std::collections::{BTreeMap, BTreeSet};

/// The parts of one parent that the driver has.
#[derive(Default)]
struct Family {
    /// The serials of the parts with each start and end.
    ranges: BTreeMap<(usize, usize), BTreeSet<u64>>,
    longest: usize,
    released: BTreeSet<u64>,
}

impl Family {
    /// The serials of each other range that overlaps this one.
    fn overlapping(&self, range: (usize, usize)) -> impl Iterator<Item = &BTreeSet<u64>> + Clone {
        let near = self.ranges.range((range.0.saturating_sub(self.longest), 0)..(range.1, 0));
        near.filter(move |(other, _)| other.1 > range.0 && **other != range).map(|(_, serials)| serials)
    }

    /// The serial of a part that must first go if it is newer, or be released if it is older.
    fn in_the_way(&self, part: &Part) -> Option<u64> {
        let range = (part.start, part.end);
        let others = self.overlapping(range);
        let newer = others.clone().filter_map(BTreeSet::last).max().filter(|&&newest| newest > part.serial);
        let is_last_of_its_range = self.ranges.get(&range).is_some_and(|serials| serials.len() == 1);
        let is_crowded = is_last_of_its_range && others.clone().flatten().nth(1).is_some();
        newer.or_else(|| is_crowded.then(|| others.flatten().find(|older| !self.released.contains(older)))?).copied()
    }
}

pub struct Order {
    families: BTreeMap<usize, Family>,
    /// Released parts, by the serial of the one that they wait for.
    behind: BTreeMap<u64, Vec<Part>>,
}

impl Order {
    pub const fn new() -> Self {
        Self { families: BTreeMap::new(), behind: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, part: &Part) {
        let family = self.families.entry(part.parent).or_default();
        family.ranges.entry((part.start, part.end)).or_default().insert(part.serial);
        family.longest = family.longest.max(part.end - part.start);
    }

    /// Whether a part that overlaps the range is `wanted`, and has yet to come to [`Order::release`].
    pub fn has_in(&self, parent: usize, range: (usize, usize), wanted: impl Fn(u64) -> bool) -> bool {
        self.families.get(&parent).is_some_and(|family| {
            let mut newest = family.overlapping(range).filter_map(BTreeSet::last);
            newest.any(|serial| wanted(*serial) && !family.released.contains(serial))
        })
    }

    /// Takes released parts, and returns those that may go now, newest first: of these, and of those that waited. A part
    /// that was never added may always go.
    pub(super) fn release(&mut self, parts: Vec<Part>) -> Vec<Part> {
        let by_serial = |parts: Vec<Part>| parts.into_iter().map(|part| (part.serial, part));
        let (mut released, mut going) = (BTreeMap::from_iter(by_serial(parts)), Vec::new());
        for part in Vec::from_iter(released.values().copied()) {
            self.families.entry(part.parent).and_modify(|family| _ = family.released.insert(part.serial));
            released.extend(by_serial(self.behind.remove(&part.serial).unwrap_or_default()));
        }
        while let Some((serial, part)) = released.pop_last() {
            match self.families.get(&part.parent).and_then(|family| family.in_the_way(&part)) {
                Some(other) => self.behind.entry(other).or_default().push(part),
                None => {
                    self.remove(&part);
                    released.extend(by_serial(self.behind.remove(&serial).unwrap_or_default()));
                    going.push(part);
                }
            }
        }
        going
    }

    fn remove(&mut self, part: &Part) {
        let (Some(family), range) = (self.families.get_mut(&part.parent), (part.start, part.end)) else { return };
        if family.ranges.get_mut(&range).is_some_and(|serials| serials.remove(&part.serial) && serials.is_empty()) {
            family.ranges.remove(&range);
        }
        family.released.remove(&part.serial);
        if family.ranges.is_empty() {
            self.families.remove(&part.parent);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn must_stay(part: &Part, in_driver: &[Part], live: &[Part]) -> bool {
        let overlaps = |other: &&Part| other.parent == part.parent && other.start < part.end && part.start < other.end;
        let (same, others): (Vec<&Part>, Vec<_>) =
            in_driver.iter().filter(overlaps).partition(|other| (other.start, other.end) == (part.start, part.end));
        let is_live = |other: &&Part| live.iter().any(|it| it.serial == other.serial);
        others.iter().any(|other| other.serial > part.serial)
            || (same.len() == 1 && others.len() > 1 && others.iter().any(is_live))
    }

    #[test]
    fn parts_that_come_and_go_inside_others_do_not_pile_up() {
        let part = |serial, start, end| Part { mem: 0, parent: 0, context: 0, start, end, serial, is_nvidias: true };
        let mut order = Order::new();
        let goes = |order: &mut Order, part| {
            order.add(&part);
            order.release(vec![part]).len() == 1
        };
        order.add(&part(0, 0, 100));
        assert!((1..50).all(|serial| goes(&mut order, part(serial, serial as usize, 60))));
        order.add(&part(50, 0, 90));
        assert_eq!((51..99).filter(|&serial| !goes(&mut order, part(serial, 10, 20))).count(), 1);
    }

    #[test]
    fn a_part_goes_only_when_no_other_is_in_its_way_and_all_go_in_the_end() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let (mut order, mut live, mut in_driver) = (Order::new(), Vec::new(), Vec::<Part>::new());
            let mut serials = 0..30;
            while !serials.is_empty() || !live.is_empty() {
                if let Some(serial) = random.bool().then(|| serials.next()).flatten() {
                    let (start, parent) = (random.usize(..8), random.usize(..2));
                    let end = start + random.usize(1..4);
                    let part = Part { mem: 0, parent, context: 0, start, end, serial, is_nvidias: true };
                    order.add(&part);
                    live.push(part);
                    in_driver.push(part);
                    continue;
                }
                random.shuffle(&mut live);
                for part in order.release(live.split_off(live.len().saturating_sub(random.usize(..3)))) {
                    assert!(!must_stay(&part, &in_driver, &live));
                    in_driver.retain(|other| other.serial != part.serial);
                }
            }
            assert!(in_driver.is_empty() && order.families.is_empty() && order.behind.is_empty());
        }
    }
}
