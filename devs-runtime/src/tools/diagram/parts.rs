//! What every format draws: the model's tree, folded to a size that can be read.

use super::links::{Link, links};
use crate::base::wording::grouped;
use crate::model::port::Declared;
use crate::run::structure::{Field, Outline};
use disqualified::ShortName;
use std::collections::BTreeMap;

pub(super) struct Drawing {
    pub root: Part,
    pub links: Vec<Link>,
}

/// A model, or all the members of a folded array.
pub(super) struct Part {
    /// The path, in characters that every format takes as they are.
    pub id: String,
    pub name: String,
    pub type_name: &'static str,
    pub folded: bool,
    /// What the picture leaves out, or what is wrong.
    pub notes: Vec<String>,
    pub ports: Vec<Port>,
    /// Only a coupled model that is opened has these.
    pub children: Option<Vec<Part>>,
}

pub(super) struct Port {
    pub name: &'static str,
    pub is_array: bool,
    pub receives: Option<String>,
    pub sends: Option<String>,
}

impl Drawing {
    pub fn new(model: &dyn Outline, fold_above: usize, depth: usize) -> Self {
        let mut builder = Builder { fold_above, links: Vec::new() };
        let root = builder.part(model, "root".to_owned(), model.type_name().to_owned(), depth);
        Self { root, links: builder.links }
    }
}

struct Builder {
    fold_above: usize,
    links: Vec<Link>,
}

impl Builder {
    fn part(&mut self, model: &dyn Outline, id: String, name: String, depth: usize) -> Part {
        let (type_name, ports) = (model.type_name(), ports(model));
        let notes = Vec::from_iter(variant(model));
        let mut part = Part { id, name, type_name, folded: false, notes, ports, children: None };
        part.notes.extend(model.population().map(|_| "population".to_owned()));
        let Some(inside) = model.inside() else { return part };
        part.notes.extend(inside.fault.map(|fault| format!("error: {fault}")));
        if depth == 0 {
            part.notes.push(format!("models inside: {}", grouped(models_inside(model))));
            return part;
        }
        let fields = inside.fields.iter().map(|field| self.field(field, &part.id, depth - 1));
        let fields: Vec<_> = fields.collect();
        part.children = Some(Vec::new());
        self.links.extend(links(&inside, &part, &fields));
        Part { children: Some(fields.into_iter().flatten().collect()), ..part }
    }

    fn field(&mut self, field: &Field<'_>, parent: &str, depth: usize) -> Vec<Part> {
        let (id, name) = (child_id(parent, field.name), field.name);
        if is_folded(field, self.fold_above) {
            let (first, name) =
                ((field.member)(0), format!("{name} × {}", grouped(field.len as u64)));
            let mut part = self.part(first, id, name, depth);
            if first.chosen().is_some() {
                part.notes[0] = variants(field);
            }
            part.notes.extend(first.inside().map(|_| "the first is shown".to_owned()));
            return vec![Part { folded: true, ..part }];
        }
        let parts = (0..field.len).map(|member| {
            let (id, name) = match field.names {
                Some(names) => (format!("{id}.{member}"), format!("{name}[{}]", names[member])),
                None if field.is_array => (format!("{id}.{member}"), format!("{name}[{member}]")),
                None => (id.clone(), name.to_owned()),
            };
            self.part((field.member)(member), id, name, depth)
        });
        parts.collect()
    }
}

/// As in `Queue: Server`, for an enum of models.
fn variant(model: &dyn Outline) -> Option<String> {
    model.chosen().map(|chosen| format!("{}: {}", chosen.variant, chosen.model.type_name()))
}

/// As in `40 Host, 2 Router`, for an array of enums.
fn variants(field: &Field<'_>) -> String {
    let mut counts = BTreeMap::<_, u64>::new();
    for chosen in (0..field.len).filter_map(|member| (field.member)(member).chosen()) {
        *counts.entry(chosen.variant).or_default() += 1;
    }
    let counts = counts.iter().map(|(variant, &count)| format!("{} {variant}", grouped(count)));
    Vec::from_iter(counts).join(", ")
}

fn is_folded(field: &Field<'_>, fold_above: usize) -> bool {
    field.is_array && field.len > fold_above
}

/// The boxes that a drawing to this depth would have.
pub(super) fn boxes(model: &dyn Outline, fold_above: usize, depth: usize) -> usize {
    let Some(inside) = model.inside().filter(|_| depth > 0) else { return 1 };
    let members = inside.fields.iter().flat_map(|field| {
        (0..if is_folded(field, fold_above) { 1 } else { field.len }).map(&field.member)
    });
    1 + members.map(|member| boxes(member, fold_above, depth - 1)).sum::<usize>()
}

/// A loop, because a model can nest deeper than the stack allows.
fn models_inside(model: &dyn Outline) -> u64 {
    let (mut count, mut pending) = (0, vec![model]);
    while let Some(model) = pending.pop() {
        for field in model.inside().into_iter().flat_map(|inside| inside.fields) {
            count += field.len as u64;
            let members = (0..field.len).map(&field.member);
            pending.extend(members.filter(|member| member.summary().height > 0));
        }
    }
    count
}

fn child_id(parent: &str, name: &str) -> String {
    let ascii = |letter: char| match letter.is_ascii() {
        true => letter.to_string(),
        false => format!("/{:05x}", u32::from(letter)),
    };
    format!("{parent}.{}", name.chars().map(ascii).collect::<String>())
}

fn ports(model: &dyn Outline) -> Vec<Port> {
    let [inputs, outputs] = model.ports();
    let message = |side: &[Declared], name| {
        let port = side.iter().find(|port| port.name == name)?;
        Some(ShortName(port.message).to_string())
    };
    let only_outputs = outputs.iter().filter(|port| message(&inputs, port.name).is_none());
    let ports = inputs.iter().chain(only_outputs).map(|&Declared { name, is_array, .. }| Port {
        name,
        is_array,
        receives: message(&inputs, name),
        sends: message(&outputs, name),
    });
    ports.collect()
}

impl Part {
    pub fn is_open(&self) -> bool {
        self.children.is_some()
    }

    /// The node at which a port's wires end. Each port of an opened model is a node of its own.
    pub fn node(&self, port: &str) -> String {
        if self.is_open() { child_id(&self.id, port) } else { self.id.clone() }
    }

    /// One line, for the frame of an opened model.
    pub fn title(&self) -> String {
        let notes: String = self.notes.iter().map(|note| format!(" ({note})")).collect();
        match self.name == self.type_name {
            true => format!("{}{notes}", self.name),
            false => format!("{}: {}{notes}", self.name, self.type_name),
        }
    }
}

impl Port {
    /// As in `lane[]: Job`.
    pub fn label(&self) -> String {
        let (name, brackets) = (self.name, if self.is_array { "[]" } else { "" });
        match (&self.receives, &self.sends) {
            (Some(receives), Some(sends)) if receives != sends => {
                format!("{name}{brackets}: {receives} in, {sends} out")
            }
            (Some(message), _) | (_, Some(message)) => format!("{name}{brackets}: {message}"),
            (None, None) => unreachable!("a port receives or sends"),
        }
    }

    pub fn direction(&self) -> &'static str {
        match (&self.receives, &self.sends) {
            (Some(_), Some(_)) => "inout",
            (Some(_), None) => "in",
            (None, _) => "out",
        }
    }
}
