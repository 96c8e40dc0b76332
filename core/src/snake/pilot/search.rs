//! The search for a short route that leaves no loop in the body.

use super::streets::Spot;
use super::timetable::{Time, Timetable};

/// The shortest route to `apple` that keeps off the body and closes no loop, if one is found.
pub(super) fn route(timetable: &Timetable, apple: Spot) -> Option<Vec<Spot>> {
    let streets = timetable.streets;
    let mut came_from = vec![None; streets.spots()];
    let mut queue = std::collections::VecDeque::from([(timetable.head, 1 as Time)]);
    while let Some((from, time)) = queue.pop_front() {
        for exit in streets.at(from).exits {
            let open = timetable.opens(exit.to).max(timetable.due(from, exit)) <= time;
            if open && exit.to != timetable.head && came_from[usize::from(exit.to)].is_none() {
                came_from[usize::from(exit.to)] = Some(from);
                queue.push_back((exit.to, time + 1));
            }
        }
    }
    came_from[usize::from(apple)]?;
    let mut route: Vec<_> =
        std::iter::successors(Some(apple), |&spot| came_from[usize::from(spot)]).collect();
    route.pop();
    route.reverse();
    Some(route)
}
