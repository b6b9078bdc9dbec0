//! A Graphviz graph, with wires drawn from port to port.

use super::links::{End, Link};
use super::parts::{Drawing, Part, Port};

const HEADER: &str = r##"digraph {
  graph [rankdir=LR, fontname=Helvetica, fontsize=12, labeljust=l, style=rounded, color="#94a3b8"]
  node [fontname=Helvetica, fontsize=10, shape=plain, color="#64748b"]
  edge [fontname=Helvetica, fontsize=9, color="#334155", arrowsize=0.7]"##;

pub(super) fn text(Drawing { root, links }: &Drawing) -> String {
    let mut lines = vec![HEADER.to_owned()];
    add_part(&mut lines, root, "  ");
    lines.extend(links.iter().map(edge));
    lines.join("\n") + "\n}\n"
}

fn add_part(lines: &mut Vec<String>, part: &Part, indent: &str) {
    let id = &part.id;
    let Some(children) = &part.children else {
        let border = if part.folded { 3 } else { 1 };
        lines.push(format!(
            r#"{indent}"{id}" [label=<<table border="{border}" cellborder="0" cellspacing="0" cellpadding="3">"#
        ));
        lines.extend(rows(part).map(|row| format!("{indent}  <tr>{row}</tr>")));
        return lines.push(format!("{indent}</table>>]"));
    };
    let (deeper, title) = (format!("{indent}  "), escaped(&part.title()));
    lines.push(format!(r#"{indent}subgraph "cluster_{id}" {{"#));
    lines.push(format!("{deeper}label=<{title}>; penwidth={}", if part.folded { 3 } else { 1 }));
    for port in &part.ports {
        let (node, label) = (part.node(port.name), marked(port));
        lines.push(format!(
            r#"{deeper}"{node}" [label=<{label}>, shape=box, style=rounded, height=0.25]"#
        ));
    }
    children.iter().for_each(|child| add_part(lines, child, &deeper));
    lines.push(format!("{indent}}}"));
}

/// Each port has a whole row, so that a wire can reach it from either side.
fn rows(part: &Part) -> impl Iterator<Item = String> {
    let details = std::iter::once(part.type_name).chain(part.notes.iter().map(String::as_str));
    let details: String = details.map(|line| format!("<br/>{}", escaped(line))).collect();
    let heading =
        format!(r##"<td bgcolor="#dbeafe"><b>{}</b>{details}</td>"##, escaped(&part.name));
    let ports = part.ports.iter().map(|port| {
        let align = match port.direction() {
            "in" => "left",
            "out" => "right",
            _ => "center",
        };
        format!(r#"<td port="{}" align="{align}">{}</td>"#, anchor(port.name), marked(port))
    });
    std::iter::once(heading).chain(ports)
}

fn marked(port: &Port) -> String {
    let label = escaped(&port.label());
    match port.direction() {
        "in" => format!("→ {label}"),
        "out" => format!("{label} →"),
        _ => format!("↔ {label}"),
    }
}

/// Graphviz takes a port named `n` or `e` for a point of the compass, and ignores case.
fn anchor(port: &str) -> String {
    let marked = port.chars().map(|letter| match letter.is_ascii_uppercase() {
        true => format!("^{letter}"),
        false => letter.to_string(),
    });
    format!(".{}", marked.collect::<String>())
}

fn edge(link: &Link) -> String {
    let end = |end: &End| match end.is_node {
        true => format!(r#""{}""#, end.node),
        false => format!(r#""{}":"{}""#, end.node, anchor(end.port)),
    };
    let remarks: Vec<_> = link.remarks().iter().map(|remark| escaped(remark)).collect();
    let attributes = [
        (!remarks.is_empty()).then(|| format!("label=<{}>", remarks.join("<br/>"))),
        link.two_way.then(|| "dir=both".to_owned()),
        link.mapped.then(|| "style=dashed".to_owned()),
    ];
    let attributes: String = attributes.iter().flatten().map(|one| format!(" [{one}]")).collect();
    format!("  {} -> {}{attributes}", end(&link.from), end(&link.to))
}

/// For an HTML-like label, in which Graphviz also expands `\N` and its kin.
fn escaped(text: &str) -> String {
    let entities = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    entities.replace('\\', r"\\")
}
