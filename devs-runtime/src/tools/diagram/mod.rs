//! Pictures of a model as it was built.

mod dot;
mod links;
mod mermaid;
mod parts;
#[cfg(feature = "study")]
mod svg;

use crate::Model;
use crate::run::structure::Outline;
use parts::Drawing;
use std::path::Path;
use std::{fs, io};

/// The levels of coupled models that are opened by default, if the boxes allow.
const DEPTH: usize = 4;
const MOST_BOXES: usize = 60;

/// A model's nesting, ports and wires, as text for Mermaid or Graphviz.
///
/// Equal models give equal text, so a snapshot can pin the wiring.
///
/// ```
/// use devs_runtime::{Diagram, prelude::*};
///
/// coupled! {
///     struct Clocks(count: usize) {
///         #[output] ticks: u8,
///         clock: [ConstantGenerator<u8>; count] = |_| ConstantGenerator::new(1, 60),
///     }
///     wires {
///         clock[_].output -> self.ticks;
///     }
/// }
///
/// assert!(Diagram::new(&Clocks::new(1000)).mermaid().contains("clock × 1,000"));
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Diagram<'a> {
    model: &'a dyn Outline,
    fold_above: usize,
    depth: Option<usize>,
}

impl<'a> Diagram<'a> {
    /// The diagram of any model. Nothing is run.
    pub fn new(model: &'a impl Model) -> Self {
        Self { model, fold_above: 4, depth: None }
    }

    /// Draws an array of more than `members` as one box with a count. The default is 4.
    pub fn fold_above(self, members: usize) -> Self {
        Self { fold_above: members, ..self }
    }

    /// Opens this many levels of coupled models, of which the root is the first. Deeper ones are
    /// closed boxes. The default is as many as fit in 60 boxes, from 1 to 4.
    pub fn depth(self, levels: usize) -> Self {
        Self { depth: Some(levels), ..self }
    }

    /// A Mermaid flowchart, which GitHub and GitLab draw in Markdown.
    ///
    /// Mermaid 11 refuses over 500 arrows or 50,000 characters. A larger diagram is drawn in less
    /// detail, and its title says so. [`dot`](Self::dot) has no such limit.
    #[must_use]
    pub fn mermaid(self) -> String {
        let depth = self.levels();
        let coarser = (1..=depth.min(DEPTH)).rev().map(|depth| Drawing::new(self.model, 1, depth));
        mermaid::text(self.drawing(), coarser)
    }

    /// A graph for Graphviz's `dot`.
    #[must_use]
    pub fn dot(self) -> String {
        dot::text(&self.drawing())
    }

    /// Writes Mermaid to a `.mmd` file, or Graphviz to a `.dot` or `.gv` file.
    ///
    /// # Errors
    ///
    /// If the extension is another, or the file cannot be written. The error names the file.
    pub fn save(self, file: impl AsRef<Path>) -> io::Result<()> {
        let file = file.as_ref();
        let written = match file.extension().and_then(|extension| extension.to_str()) {
            Some("mmd") => fs::write(file, self.mermaid()),
            Some("dot" | "gv") => fs::write(file, self.dot()),
            _ => Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                "a diagram's file ends in `.mmd` for Mermaid, or in `.dot` or `.gv` for Graphviz",
            )),
        };
        written.map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", file.display()))
        })
    }

    fn drawing(self) -> Drawing {
        Drawing::new(self.model, self.fold_above, self.levels())
    }

    fn levels(self) -> usize {
        let fits = |&depth: &usize| parts::boxes(self.model, self.fold_above, depth) <= MOST_BOXES;
        self.depth.unwrap_or_else(|| (2..=DEPTH).take_while(fits).last().unwrap_or(1))
    }
}
