//! The order in which parts may go. NVIDIA's driver crashes when it frees a part that a newer one overlaps, unless the
//! two have the same range.

use super::Part;
use std::collections::{BTreeMap, BTreeSet};

/// The parts of one parent that the driver has.
#[derive(Default)]
struct Family {
    /// The serials of the parts with each start and end.
    ranges: BTreeMap<(usize, usize), BTreeSet<u64>>,
    longest: usize,
}

impl Family {
    fn newest_in_the_way(&self, part: &Part) -> Option<u64> {
        let near = self.ranges.range((part.start.saturating_sub(self.longest), 0)..(part.end, 0));
        let others = near.filter(|&(&(start, end), _)| end > part.start && (start, end) != (part.start, part.end));
        others.filter_map(|(_, serials)| serials.last().copied()).max().filter(|&newest| newest > part.serial)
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

    /// Takes released parts, and returns those that may go now, newest first: of these, and of those that waited. A part
    /// that was never added may always go.
    pub(super) fn release(&mut self, parts: Vec<Part>) -> Vec<Part> {
        let by_serial = |parts: Vec<Part>| parts.into_iter().map(|part| (part.serial, part));
        let (mut released, mut going) = (BTreeMap::from_iter(by_serial(parts)), Vec::new());
        while let Some((serial, part)) = released.pop_last() {
            match self.families.get(&part.parent).and_then(|family| family.newest_in_the_way(&part)) {
                Some(newer) => self.behind.entry(newer).or_default().push(part),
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
        if family.ranges.is_empty() {
            self.families.remove(&part.parent);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_in_the_way(newer: &Part, part: &Part) -> bool {
        let overlaps = newer.parent == part.parent && newer.start < part.end && part.start < newer.end;
        overlaps && newer.serial > part.serial && (newer.start, newer.end) != (part.start, part.end)
    }

    #[test]
    fn a_part_goes_as_soon_as_no_newer_one_is_in_its_way() {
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
                    assert!(!in_driver.iter().any(|newer| is_in_the_way(newer, &part)));
                    in_driver.retain(|other| other.serial != part.serial);
                }
                for part in in_driver.iter().filter(|part| live.iter().all(|other| other.serial != part.serial)) {
                    assert!(in_driver.iter().any(|newer| is_in_the_way(newer, part)));
                }
            }
            assert!(in_driver.is_empty() && order.families.is_empty() && order.behind.is_empty());
        }
    }
}
