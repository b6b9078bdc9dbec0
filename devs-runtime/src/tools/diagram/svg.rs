//! The picture in a report, laid out by dagre. The report's style sheet gives its colours.

use super::Diagram;
use super::links::Link;
use super::parts::{Drawing, Part};
use crate::base::wording::clipped;
use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, GraphLabel, LayoutOptions, NodeLabel, Point, RankDir};
use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

/// Beyond these the layout is slow and the picture unreadable.
const MOST_SHAPES: usize = 120;
const MOST_ARROWS: usize = 200;
const PAGE_WIDTH: f64 = 1000.0;
const LINE_HEIGHT: f64 = 15.0;
const LONGEST_LINE: usize = 60;

type Layout = Graph<NodeLabel, EdgeLabel>;

struct Shape {
    id: String,
    parent: Option<String>,
    class: &'static str,
    lines: Vec<String>,
    tooltip: String,
}

struct Arrow<'a> {
    link: &'a Link,
    caption: Vec<String>,
}

impl Diagram<'_> {
    pub(crate) fn title(self) -> &'static str {
        self.model.type_name()
    }

    /// `None` if there is too much to draw, even with everything folded.
    pub(crate) fn svg(self) -> Option<Markup> {
        picture(&self.drawing()).or_else(|| picture(&self.depth(1).fold_above(1).drawing()))
    }
}

fn picture(Drawing { root, links }: &Drawing) -> Option<Markup> {
    let mut shapes = Vec::new();
    match root.is_open() {
        true => add_contents(&mut shapes, root, None),
        false => add_part(&mut shapes, root, None),
    }
    if shapes.is_empty() || shapes.len() > MOST_SHAPES || links.len() > MOST_ARROWS {
        return None;
    }
    let are_alike = links.windows(2).all(|pair| pair[0].message() == pair[1].message());
    let arrows = links.iter().map(|link| Arrow { link, caption: caption(link, are_alike) });
    let arrows = Vec::from_iter(arrows);
    let mut layout = lay_out(&shapes, &arrows, RankDir::LR);
    if size(&layout).0 > 1.25 * PAGE_WIDTH {
        let upright = lay_out(&shapes, &arrows, RankDir::TB);
        layout = if size(&upright).0 < size(&layout).0 { upright } else { layout };
    }
    let (width, height) = size(&layout);
    Some(html! {
        svg.model viewBox=(format!("0 0 {width} {height}")) width=(width) role="img" aria-label="The model" {
            marker #head viewBox="0 0 10 10" refX="9" refY="5" markerWidth="7" markerHeight="7" orient="auto-start-reverse" {
                path d="M0 0L10 5L0 10z" {}
            }
            @for shape in &shapes { (draw_shape(shape, &layout)) }
            @for (number, arrow) in arrows.iter().enumerate() { (draw_arrow(arrow, number, &layout)) }
        }
    })
}

fn add_part(shapes: &mut Vec<Shape>, part: &Part, parent: Option<&str>) {
    let (class, lines) = match (part.is_open(), part.folded) {
        (true, _) => ("frame", vec![part.title()]),
        (false, folded) => {
            let names = [part.name.clone(), part.type_name.to_owned()];
            (if folded { "box many" } else { "box" }, [&names, &part.notes[..]].concat())
        }
    };
    let ports = part.ports.iter().map(|port| format!("\n{} {}", port.direction(), port.label()));
    let tooltip = part.title() + &ports.collect::<String>();
    shapes.push(Shape {
        id: part.id.clone(),
        parent: parent.map(Into::into),
        class,
        lines,
        tooltip,
    });
    add_contents(shapes, part, Some(&part.id));
}

fn add_contents(shapes: &mut Vec<Shape>, part: &Part, parent: Option<&str>) {
    let Some(children) = &part.children else { return };
    shapes.extend(part.ports.iter().map(|port| Shape {
        id: part.node(port.name),
        parent: parent.map(Into::into),
        class: "port",
        lines: vec![port.name.to_owned()],
        tooltip: format!("{} {}", port.direction(), port.label()),
    }));
    children.iter().for_each(|child| add_part(shapes, child, parent));
}

/// Leaves out what says nothing: the usual names of ports, a port's name beside its own shape, and
/// the type of message when all wires are alike.
fn caption(link: &Link, are_alike: bool) -> Vec<String> {
    let named = [&link.from, &link.to].map(|end| match end.label() {
        label if label == "input" || label == "output" => None,
        label => (!end.is_node || label != end.port).then_some(label),
    });
    let [both, message] = link.label();
    let ports = match named {
        [Some(_), Some(_)] => Some(both),
        [from, to] => from.or(to),
    };
    ports.into_iter().chain(if are_alike { link.count() } else { Some(message) }).collect()
}

/// An estimate, since the reader's fonts are not known.
fn extent(lines: &[String], letter: f64) -> (f64, f64) {
    let widest = lines.iter().map(|line| line.width().min(LONGEST_LINE)).max().unwrap_or(0);
    (widest as f64 * letter, lines.len() as f64 * LINE_HEIGHT)
}

fn lay_out(shapes: &[Shape], arrows: &[Arrow<'_>], rankdir: RankDir) -> Layout {
    let mut layout =
        Layout::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
    for Shape { id, parent, class, lines, .. } in shapes {
        let (width, height) = extent(lines, 7.6);
        let height = height + if *class == "port" { 8.0 } else { 18.0 };
        layout
            .set_node(id, Some(NodeLabel { width: width + 30.0, height, ..NodeLabel::default() }));
        layout.set_parent(id, parent.as_deref());
    }
    for (number, Arrow { link, caption }) in arrows.iter().enumerate() {
        let (width, height) = extent(caption, 6.0);
        let label = EdgeLabel { width, height, labelpos: LabelPos::Center, ..EdgeLabel::default() };
        layout.set_edge(&link.from.node, &link.to.node, Some(label), Some(&number.to_string()));
    }
    let spacing = LayoutOptions {
        rankdir,
        nodesep: 30.0,
        ranksep: 44.0,
        marginx: 12.0,
        marginy: 12.0,
        ..LayoutOptions::default()
    };
    dagre::layout(&mut layout, Some(spacing));
    layout
}

fn size(layout: &Layout) -> (f64, f64) {
    let whole = layout.graph_label::<GraphLabel>().expect("the graph has been laid out");
    (whole.width.ceil(), whole.height.ceil())
}

fn draw_shape(Shape { id, class, lines, tooltip, .. }: &Shape, layout: &Layout) -> Markup {
    let node = layout.node(id).expect("every shape has been laid out");
    let (x, y) = (node.x.unwrap_or(0.0), node.y.unwrap_or(0.0));
    let (left, top) = ((x - node.width / 2.0).round(), (y - node.height / 2.0).round());
    let outline = |shift: f64| {
        html! {
            rect x=(left + shift) y=(top - shift) width=(node.width.round()) height=(node.height.round())
                rx=(if *class == "port" { 11 } else { 6 }) {}
        }
    };
    html! {
        g class=(class) {
            title { (clipped(tooltip, 1000)) }
            @if *class == "box many" { (outline(4.0)) }
            (outline(0.0))
            @if *class == "frame" {
                text x=(left + 8.0) y=(top + 14.0) { (clipped(&lines[0], (node.width / 6.5) as usize)) }
            } @else {
                (centred(lines, x, y))
            }
        }
    }
}

fn draw_arrow(Arrow { link, caption }: &Arrow<'_>, number: usize, layout: &Layout) -> Markup {
    let edge = layout.edge(&link.from.node, &link.to.node, Some(&number.to_string()));
    let edge = edge.expect("every arrow has been laid out");
    html! {
        g.wire.mapped[link.mapped] {
            title { (clipped(&link.label().join("\n"), 1000)) }
            path d=(curve(&edge.points)) marker-end="url(#head)"
                marker-start=[link.two_way.then_some("url(#head)")] {}
            (centred(caption, edge.x.unwrap_or(0.0), edge.y.unwrap_or(0.0)))
        }
    }
}

fn centred(lines: &[String], x: f64, y: f64) -> Markup {
    let first = y - (lines.len() as f64 - 1.0) * LINE_HEIGHT / 2.0 + 4.0;
    html! {
        @for (row, line) in lines.iter().enumerate() {
            text x=(x.round()) y=((first + row as f64 * LINE_HEIGHT).round()) {
                (clipped(line, LONGEST_LINE))
            }
        }
    }
}

/// Rounds each corner of the line through `points`.
fn curve(points: &[Point]) -> String {
    let at = |point: &Point| format!("{:.0} {:.0}", point.x, point.y);
    let between = |a: &Point, b: &Point| at(&Point::new((a.x + b.x) / 2.0, (a.y + b.y) / 2.0));
    let [first, .., last] = points else { return String::new() };
    let corners = points.windows(3).map(|three| {
        let (before, after) = (between(&three[0], &three[1]), between(&three[1], &three[2]));
        format!("L{before}Q{} {after}", at(&three[1]))
    });
    format!("M{}{}L{}", at(first), corners.collect::<String>(), at(last))
}
