//! Lays out the diagram of a workload: rows from the entry point to the data, and a lane for each region.

use itertools::Itertools;

use crate::assessment::Assessment;
use crate::estate::has_placeholder;
use crate::estate::names::starred;
use crate::outage::drawing::{Drawing, Failure, Link, LinkKind};
use crate::outage::report::Identity;
use crate::outage::{Modelled, Simulation, Status};
use crate::render::survival;
use crate::topology::graph::{self, Node};
use crate::topology::{Placement, ResourceType};

const MOST_PARTS: usize = 60;
const WIDTH: usize = 960;
const LEAST_CELL: usize = 150;
const WIDEST_TILE: usize = 210;
const TILE_HEIGHT: usize = 52;
const ROW_HEIGHT: usize = 80;
const TOP: usize = 34;

pub struct Picture {
    pub name: String,
    pub height: usize,
    pub lanes: Vec<Lane>,
    pub tiles: Vec<Tile>,
    pub lines: Vec<Line>,
    pub failures: Vec<Failure>,
    pub left_out: usize,
}

pub struct Lane {
    pub title: String,
    pub x: usize,
    pub width: usize,
}

pub struct Tile {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub label: String,
    pub kind: String,
    pub zones: String,
    pub description: String,
    /// Its status under each failure, as the names of styles.
    pub looks: Vec<String>,
}

pub struct Line {
    pub path: String,
    pub kind: &'static str,
    /// `broken` under each failure whose chain it is on, and otherwise `whole`.
    pub looks: Vec<&'static str>,
}

fn zones(part: &Node) -> String {
    let entry = part.id().and_then(|id| ResourceType::named(id.type_key())).map(|it| &it.entry);
    match entry.and_then(|it| it.runs_on.as_ref()) {
        Some(other) => format!("on {other}"),
        None => survival::placement(&part.placement),
    }
}

fn lane_title(part: Option<&Node>) -> String {
    match part.map(|it| (it.region.as_ref().map(|it| it.as_str()), &it.placement)) {
        Some((Some(region), _)) if has_placeholder(region) => "Its own region".to_owned(),
        Some((Some(region), _)) => region.to_owned(),
        Some((None, Placement::Unknown(_))) => "Not in the input".to_owned(),
        _ => "No one region".to_owned(),
    }
}

/// Each part lies below all that need it. A standby lies beside what it stands in for.
fn depths(count: usize, links: &[Link]) -> Vec<usize> {
    let mut depths = vec![0; count];
    let reaches = |from: usize, to: usize| {
        let mut reached = indexmap::IndexSet::<_>::from([from]);
        for at in 0..count {
            let Some(&part) = reached.get_index(at) else { break };
            reached.extend(links.iter().filter(|it| it.from == part).map(|it| it.to));
        }
        reached.contains(&to)
    };
    // Parts are numbered outwards, so this opens every cycle.
    let forward =
        links.iter().filter(|it| it.from < it.to || !reaches(it.to, it.from)).collect_vec();
    for link in std::iter::repeat_n(&forward, count).flatten() {
        depths[link.to] =
            depths[link.to].max(depths[link.from] + usize::from(link.kind != LinkKind::Standby));
    }
    depths
}

fn fitted(text: &str, most: usize) -> String {
    match text.chars().count() > most {
        true => text
            .chars()
            .take(most * 2 / 3)
            .chain(['…'])
            .chain(text.chars().skip(text.chars().count() - most / 3 + 1))
            .collect(),
        false => text.to_owned(),
    }
}

impl Picture {
    pub fn new<'a>(
        assessment: &Assessment,
        simulation: &Simulation<'a>,
        modelled: Modelled<'a>,
    ) -> Self {
        let Drawing { parts, left_out, links, failures } = simulation.drawing(modelled, MOST_PARTS);
        let (depths, titles) =
            (depths(parts.len(), &links), parts.iter().map(|it| lane_title(*it)).collect_vec());
        let mut titles = titles;
        // The workload itself lies with its first part.
        if let ([None, ..], [own, first, ..]) = (parts.as_slice(), titles.as_mut_slice()) {
            own.clone_from(first);
        }
        let lanes = lanes(&titles, &depths);
        let (mut places, mut y) = (vec![(0, 0, 0); parts.len()], TOP);
        for depth in depths.iter().sorted().dedup() {
            let mut rows = 1;
            for lane in &lanes {
                // Below what needs it, so that few lines cross.
                let pull = |at: &usize| {
                    let above = links
                        .iter()
                        .filter(|it| it.to == *at && depths[it.from] < *depth)
                        .collect_vec();
                    above.iter().map(|it| places[it.from].0).sum::<usize>() / above.len().max(1)
                };
                let own =
                    (0..parts.len()).filter(|&at| depths[at] == *depth && titles[at] == lane.title);
                let own = own.sorted_by_key(pull).collect_vec();
                for (row, tiles) in own.chunks((lane.width / LEAST_CELL).max(1)).enumerate() {
                    let cell = lane.width / tiles.len();
                    let width = cell.saturating_sub(14).min(WIDEST_TILE);
                    for (column, &at) in tiles.iter().enumerate() {
                        places[at] = (
                            lane.x + cell * column + (cell - width) / 2,
                            y + row * ROW_HEIGHT,
                            width,
                        );
                    }
                    rows = rows.max(row + 1);
                }
            }
            y += rows * ROW_HEIGHT;
        }
        let (mask, names) = (assessment.mask(), &assessment.names);
        let tile = |(at, part): (usize, &Option<&Node>)| {
            let (x, y, width) = places[at];
            let name =
                starred(names.of(part.map_or(&modelled.workload.name, Node::name))).into_owned();
            let kind =
                part.map_or(modelled.workload.kind.noun().to_owned(), |it| match &it.identity {
                    graph::Identity::Resource(id) => survival::kind(id),
                    graph::Identity::Server(_) => "server".to_owned(),
                    graph::Identity::Unseen(_) => "not in the input".to_owned(),
                });
            let is_copy = links.iter().any(|it| it.to == at && it.kind == LinkKind::Standby);
            let zones = part.map(|it| if is_copy { "second copy".to_owned() } else { zones(it) });
            let zones = zones.unwrap_or_default();
            let description =
                [&name, &kind, &zones].into_iter().filter(|it| !it.is_empty()).join(", ");
            let looks =
                failures.iter().map(|it| super::text::class(it.statuses[at].as_str())).collect();
            Tile {
                x,
                y,
                width,
                label: fitted(&mask.text(&name), width * 2 / 17),
                kind: fitted(&kind, width / 6),
                zones,
                description,
                looks,
            }
        };
        let line = |link: &Link| {
            let is_broken =
                |it: &Failure| it.chain.windows(2).any(|pair| pair == [link.from, link.to]);
            let kind = match link.kind {
                LinkKind::Needed => "needed",
                LinkKind::Standby => "standby",
                LinkKind::Guessed => "guessed",
            };
            let looks =
                failures.iter().map(|it| if is_broken(it) { "broken" } else { "whole" }).collect();
            Line { path: path(places[link.from], places[link.to]), kind, looks }
        };
        Self {
            name: names.in_text(Identity::new(modelled.workload).label()),
            height: y - ROW_HEIGHT + TILE_HEIGHT + 20,
            tiles: parts.iter().enumerate().map(tile).collect(),
            lines: links.iter().map(line).collect(),
            lanes,
            failures,
            left_out,
        }
    }

    pub fn is_weak(&self) -> bool {
        self.failures.iter().filter(|it| it.status == Status::Down).count() > 1
    }
}

/// Each is as wide as its fullest row needs, as far as there is room.
fn lanes(titles: &[String], depths: &[usize]) -> Vec<Lane> {
    let fullest = |title| {
        let own = titles.iter().zip(depths).filter(|it| it.0 == title);
        own.counts_by(|it| it.1).into_values().max().unwrap_or(1).min(5)
    };
    let weights = titles.iter().unique().map(|it| (it, fullest(it))).collect_vec();
    let (total, mut x) = (weights.iter().map(|it| it.1).sum::<usize>().max(1), 0);
    let least = LEAST_CELL.min(WIDTH / weights.len().max(1));
    let spare = WIDTH - least * weights.len();
    let lane = |&(title, weight): &(&String, usize)| {
        let width = least + spare * weight / total;
        x += width;
        Lane { title: title.clone(), x: x - width, width }
    };
    weights.iter().map(lane).collect()
}

/// From the bottom of one tile to the top of another, or from side to side in one row.
fn path(
    (x1, y1, width1): (usize, usize, usize),
    (x2, y2, width2): (usize, usize, usize),
) -> String {
    if y1 == y2 {
        let (start, end) = if x1 < x2 { (x1 + width1, x2) } else { (x1, x2 + width2) };
        let (x1, x2, bottom) = (x1 + width1 / 2, x2 + width2 / 2, y1 + TILE_HEIGHT);
        return match start.abs_diff(end) < LEAST_CELL {
            true => format!("M{start} {}H{end}", y1 + TILE_HEIGHT / 2),
            // Below the tiles between them.
            false => format!("M{x1} {bottom}C{x1} {0} {x2} {0} {x2} {bottom}", bottom + 22),
        };
    }
    let (start, end) = if y1 < y2 { (y1 + TILE_HEIGHT, y2) } else { (y1, y2 + TILE_HEIGHT) };
    let (x1, x2, middle) = (x1 + width1 / 2, x2 + width2 / 2, (start + end) / 2);
    format!("M{x1} {start}C{x1} {middle} {x2} {middle} {x2} {end}")
}
