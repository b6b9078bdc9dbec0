//! Finds the variables that a `map` or a `filter` would capture.
//!
//! Each is compiled into the code that routes messages, where the constructor's variables do
//! not exist. Left to the compiler, that reads as an unknown name, or finds a function instead.

use super::Model;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use std::collections::BTreeSet;
use syn::visit::{self, Visit};
use syn::{Expr, ExprPath, Macro, PatIdent};

/// The variables that some code binds, and the names that it reads.
#[derive(Default)]
pub struct Variables {
    bound: BTreeSet<String>,
    read: Vec<(String, Span)>,
}

impl Variables {
    pub fn of_constructor(model: &Model) -> Self {
        let mut variables = Self::default();
        model.parameters.iter().for_each(|parameter| variables.visit_pat_type(parameter));
        let lets = model.lets.iter().map(|(_, statement)| statement);
        lets.chain(&model.block.statements).for_each(|statement| variables.visit_stmt(statement));
        variables.bound.insert("self".to_owned());
        variables
    }

    /// The first of these variables that `code` reads, unless one of its wire's addresses hides it.
    pub fn captured_by(&self, code: &Expr, addresses: &[&Ident]) -> Option<(String, Span)> {
        let mut inner = Self::default();
        inner.bound.extend(addresses.iter().map(ToString::to_string));
        inner.visit_expr(code);
        inner
            .read
            .into_iter()
            .find(|(name, _)| self.bound.contains(name) && !inner.bound.contains(name))
    }

    fn note_read(&mut self, name: &Ident) {
        self.read.push((name.to_string(), name.span()));
    }

    /// Macro arguments are only tokens, so this goes by what is beside each name.
    fn scan(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let symbol = |position: usize| match tokens.get(position) {
            Some(TokenTree::Punct(punct)) => punct.as_char(),
            _ => ' ',
        };
        for (position, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Ident(name) => {
                    let (before, after) = (symbol(position.wrapping_sub(1)), symbol(position + 1));
                    if !".:|".contains(before) && !":=!|".contains(after) {
                        self.note_read(name);
                    }
                }
                TokenTree::Literal(literal) => {
                    for placeholder in literal.to_string().replace("{{", "").split('{').skip(1) {
                        let name = placeholder.split(['}', ':']).next().unwrap_or_default();
                        self.read.push((name.to_owned(), literal.span()));
                    }
                }
                TokenTree::Punct(_) => {}
            }
        }
    }
}

impl Visit<'_> for Variables {
    fn visit_pat_ident(&mut self, pattern: &PatIdent) {
        let name = pattern.ident.to_string();
        // `None` and constants parse as bindings too.
        if !name.starts_with(char::is_uppercase) {
            self.bound.insert(name);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_expr_path(&mut self, path: &ExprPath) {
        if let Some(name) = path.path.get_ident() {
            self.note_read(name);
        }
    }

    fn visit_macro(&mut self, invocation: &Macro) {
        self.scan(invocation.tokens.clone());
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}
