//! A Mermaid flowchart. It has no ports, so arrows name theirs, and a box lists the unwired ones.

use super::parts::{Drawing, Part};
use crate::base::wording::grouped;
use std::collections::BTreeSet;

/// The defaults of Mermaid 11, which only the page that draws a diagram can raise.
const MOST_ARROWS: usize = 500;
const MOST_CHARACTERS: usize = 50_000;

struct Writer<'a> {
    lines: Vec<String>,
    wired: BTreeSet<(&'a str, &'a str)>,
}

/// Draws the first drawing that Mermaid accepts, or else the last with as many arrows as fit.
pub(super) fn text(mut drawing: Drawing, mut coarser: impl Iterator<Item = Drawing>) -> String {
    loop {
        if let Some(text) = within_limits(&drawing, drawing.links.len()) {
            return text;
        }
        let Some(next) = coarser.next() else { break };
        drawing = next;
        drawing.root.notes.push("in less detail, to fit Mermaid; Graphviz draws it all".to_owned());
    }
    let (all, notes) = (drawing.links.len(), drawing.root.notes.len());
    let cut = (0..all.min(MOST_ARROWS + 1)).rev().find_map(|arrows| {
        drawing.root.notes.truncate(notes);
        drawing.root.notes.push(format!("arrows left out: {}", grouped((all - arrows) as u64)));
        within_limits(&drawing, arrows)
    });
    cut.unwrap_or_else(|| {
        let label = quoted([drawing.root.name, "too large for Mermaid; use Graphviz".to_owned()]);
        format!("flowchart LR\n  root[{label}]\n")
    })
}

fn within_limits(drawing: &Drawing, arrows: usize) -> Option<String> {
    let text = (arrows <= MOST_ARROWS).then(|| flowchart(drawing, arrows))?;
    // JavaScript measures a string in UTF-16.
    (text.encode_utf16().count() <= MOST_CHARACTERS).then_some(text)
}

fn flowchart(Drawing { root, links }: &Drawing, arrows: usize) -> String {
    let ends = links.iter().flat_map(|link| [&link.from, &link.to]);
    let wired = ends.map(|end| (end.node.as_str(), end.port)).collect();
    let mut writer = Writer { lines: vec!["flowchart LR".to_owned()], wired };
    writer.part(root, "  ");
    for link in &links[..arrows] {
        let arrow = match (link.two_way, link.mapped) {
            (true, _) => "<-->",
            (_, true) => "-.->",
            _ => "-->",
        };
        let (from, label, to) = (&link.from.node, quoted(link.label()), &link.to.node);
        writer.lines.push(format!("  {from} {arrow}|{label}| {to}"));
    }
    writer.lines.join("\n") + "\n"
}

impl Writer<'_> {
    fn part(&mut self, part: &Part, indent: &str) {
        let id = &part.id;
        let Some(children) = &part.children else {
            let unwired = part.ports.iter().filter(|port| !self.wired.contains(&(id, port.name)));
            let unwired =
                unwired.map(|port| format!("unwired {} {}", port.direction(), port.label()));
            let label = quoted(std::iter::once(part.title()).chain(unwired));
            let [open, close] = if part.folded { ["[[", "]]"] } else { ["[", "]"] };
            return self.lines.push(format!("{indent}{id}{open}{label}{close}"));
        };
        self.lines.push(format!("{indent}subgraph {id}[{}]", quoted([part.title()])));
        let deeper = format!("{indent}  ");
        self.lines.push(format!("{deeper}direction LR"));
        for port in &part.ports {
            let label = quoted([format!("{} {}", port.direction(), port.label())]);
            self.lines.push(format!("{deeper}{}([{label}])", part.node(port.name)));
        }
        children.iter().for_each(|child| self.part(child, &deeper));
        self.lines.push(format!("{indent}end"));
    }
}

fn quoted(lines: impl IntoIterator<Item = String>) -> String {
    let lines: Vec<_> = lines.into_iter().map(|line| escaped(&line)).collect();
    format!("\"{}\"", lines.join("<br>"))
}

/// Mermaid reads a label as HTML, Markdown and more, so all but plain text becomes an entity code.
fn escaped(text: &str) -> String {
    let (mut escaped, mut previous) = (String::new(), ' ');
    for (at, letter) in text.char_indices() {
        let is_plain = match letter {
            '_' => previous.is_alphanumeric(),
            ':' => text[at..].starts_with(": "),
            '(' => previous != ']',
            ' ' | ',' | '.' | ';' | '\'' | ')' | '[' | ']' => true,
            _ => letter.is_ascii_alphanumeric() || !letter.is_ascii(),
        };
        match letter {
            _ if is_plain => escaped.push(letter),
            '<' => escaped += "#lt;",
            '>' => escaped += "#gt;",
            _ => escaped += &format!("#{};", u32::from(letter)),
        }
        previous = letter;
    }
    escaped
}
