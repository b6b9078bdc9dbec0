//! The `wires` block: Rust statements with wires among them, at any depth.

use super::wire::{End, Wire};
use crate::diagnostics::Errors;
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::Parser;
use syn::{Block, Stmt};

#[derive(Default)]
pub struct WireBlock {
    pub wires: Vec<Wire>,
    /// The block's Rust, with `{}` for each wire.
    pub statements: Vec<Stmt>,
    pieces: Vec<Piece>,
}

enum Piece {
    Token(TokenTree),
    Block(Span, Vec<Piece>),
    /// Its place in `wires`, or `None` after an error.
    Wire(Option<usize>),
}

impl WireBlock {
    pub fn parse(tokens: TokenStream, errors: &mut Errors) -> Self {
        let mut block = Self::default();
        block.pieces = block.find_wires(tokens, false, errors);
        match errors.keep(Block::parse_within.parse2(block.fill(&|_| TokenStream::new()))) {
            Some(statements) => Self { statements, ..block },
            None => Self::default(),
        }
    }

    /// The block's Rust, with `code(n)` in place of wire `n`.
    pub fn fill(&self, code: &dyn Fn(usize) -> TokenStream) -> TokenStream {
        fill(&self.pieces, code)
    }

    fn find_wires(&mut self, tokens: TokenStream, nested: bool, errors: &mut Errors) -> Vec<Piece> {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let (mut rest, mut pieces) = (tokens.as_slice(), Vec::new());
        while let Some(first) = rest.first() {
            if let Some(after_attribute) = statement_start(&pieces)
                && let Some(wire) = take_wire(&mut rest, nested || after_attribute, errors)
            {
                let wire = errors.keep(wire);
                pieces.push(Piece::Wire(wire.is_some().then_some(self.wires.len())));
                self.wires.extend(wire);
                continue;
            }
            pieces.push(match first {
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                    Piece::Block(group.span(), self.find_wires(group.stream(), true, errors))
                }
                token => Piece::Token(token.clone()),
            });
            rest = &rest[1..];
        }
        pieces
    }
}

fn fill(pieces: &[Piece], code: &dyn Fn(usize) -> TokenStream) -> TokenStream {
    let fill_one = |piece: &Piece| match piece {
        Piece::Token(token) => token.to_token_stream(),
        Piece::Block(span, pieces) => {
            let mut block = Group::new(Delimiter::Brace, fill(pieces, code));
            block.set_span(*span);
            block.into_token_stream()
        }
        Piece::Wire(wire) => {
            let code = wire.map(code);
            quote!({ #code })
        }
    };
    pieces.iter().map(fill_one).collect()
}

fn is(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

/// A character at a time, since `<->` loses its spacing on the way through `macro_rules!`.
fn starts_with(tokens: &[TokenTree], symbols: &str) -> bool {
    tokens.len() >= symbols.len()
        && tokens.iter().zip(symbols.chars()).all(|(token, symbol)| is(token, symbol))
}

/// If a statement or a `match` arm can start after `pieces`, whether an attribute precedes it.
fn statement_start(pieces: &[Piece]) -> Option<bool> {
    match pieces {
        [] | [.., Piece::Block(..) | Piece::Wire(_)] => Some(false),
        [.., Piece::Token(last)] if is(last, ';') => Some(false),
        [.., Piece::Token(first), Piece::Token(last)] if is(first, '=') && is(last, '>') => {
            Some(false)
        }
        [.., Piece::Token(hash), Piece::Token(TokenTree::Group(_))] if is(hash, '#') => Some(true),
        _ => None,
    }
}

/// Splits off names joined by dots, with their brackets and parentheses.
fn split_end(tokens: &[TokenTree]) -> (&[TokenTree], &[TokenTree]) {
    let continues = |position: usize| match (&tokens[position], position.checked_sub(1)) {
        (TokenTree::Ident(_), None) => true,
        (_, None) => false,
        (TokenTree::Ident(_), Some(previous)) => is(&tokens[previous], '.'),
        (TokenTree::Group(group), _) => group.delimiter() != Delimiter::Brace,
        (token, _) => is(token, '.'),
    };
    tokens.split_at((0..tokens.len()).take_while(|&position| continues(position)).count())
}

/// Takes a wire off the front of `tokens`, unless they begin with ordinary Rust.
fn take_wire(
    tokens: &mut &[TokenTree],
    conditional: bool,
    errors: &mut Errors,
) -> Option<syn::Result<Wire>> {
    let (from, rest) = split_end(tokens);
    let names_a_port = from.iter().any(|token| is(token, '.'))
        && !from.windows(2).any(|pair| starts_with(pair, ".."));
    let symbols =
        ["<->", "->", "<-", "=>", "-->"].into_iter().find(|symbols| starts_with(rest, symbols))?;
    let well_formed = matches!(symbols, "<->" | "->");
    let (arrow, rest) = rest.split_at(symbols.len());
    let (to, mut rest) = split_end(rest);
    // `a.b < -c` and `pattern => value` are Rust.
    let looks_like_a_wire = names_a_port && rest.first().is_none_or(|token| is(token, ';'));
    if from.is_empty() || !(well_formed || looks_like_a_wire) {
        return None;
    }
    let arrow = quote!(#(#arrow)*);
    let mut wire = match well_formed {
        true => parse_wire(from, arrow, to, symbols == "<->", conditional),
        false => {
            Err(syn::Error::new_spanned(arrow, "a wire is written `sender.port -> receiver.port;`"))
        }
    };
    match rest.first() {
        None => {}
        Some(token) if is(token, ';') || (conditional && is(token, ',')) => rest = &rest[1..],
        Some(token)
            if is(token, ',')
                && !split_end(&rest[1..]).1.first().is_some_and(|next| is(next, ';')) =>
        {
            errors.at(token, "a wire ends with `;`");
            rest = &rest[1..];
        }
        Some(TokenTree::Ident(_)) if wire.is_ok() => {
            errors.at(to.last(), "expected `;` after this wire")
        }
        Some(token) => {
            let message = "expected `;`: a wire has one sender and one receiver";
            wire = wire.and(Err(syn::Error::new(token.span(), message)));
            rest = rest.splitn(2, |token| is(token, ';')).nth(1).unwrap_or_default();
        }
    }
    *tokens = rest;
    Some(wire)
}

fn parse_wire(
    from: &[TokenTree],
    arrow: TokenStream,
    to: &[TokenTree],
    two_way: bool,
    conditional: bool,
) -> syn::Result<Wire> {
    let ((from, adapters), (to, stray)) = (End::parse(from, &arrow)?, End::parse(to, &arrow)?);
    match adapters.first().filter(|_| two_way).or(stray.first()) {
        Some((name, code)) if two_way => Err(syn::Error::new_spanned(
            code,
            format!("`<->` takes no `{name}`; write a `->` wire for each direction"),
        )),
        Some((name, code)) => Err(syn::Error::new_spanned(
            code,
            format!("a `{name}` goes on the sending end: `{from}.{name}(...) -> {to}`"),
        )),
        None => Ok(Wire {
            from,
            to,
            filter: adapters.filter,
            map: adapters.map,
            arrow,
            two_way,
            conditional,
        }),
    }
}
