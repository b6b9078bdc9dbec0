//! Damaged input gives an error or a model, and never a panic. `PROPTEST_CASES` tries more.

use crate::atomic::Style;
use crate::{atomic, coupled};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, contextualize_config};

/// The attribute's arguments come first, in parentheses.
const ATOMIC: &[&str] = &[
    "() struct Idle;",
    "() struct Echo { #[input] x: u8, #[output] y: u8, #[state] n: u8 }",
    r#"(new = build) #[doc = "A"] #[derive(Debug)]
    pub struct r#Desk<'a, T: Message = u8, const N: usize = 2> where T: Copy {
        #[input] r#in: [T], #[output(required)] y: Vec<T>, #[inout(sends = u8, required)] link: [T],
        pub items: &'a [T; N], #[state(init = items.len(), hidden)] n: usize,
        #[random(key = 7)] rng: RandomStream, #[timers] t: Timers<u8>,
        #[cfg(test)] #[stat(init = Tally::new())] wait: Tally,
    }"#,
];

const COUPLED: &[&str] = &[
    "struct Two { a: A = A::new(), b: A = A::new() } wires { a.y -> b.x; a.l <-> b.l; }",
    r#"#[derive(Debug)] pub struct Net<'a, T, const N: usize>(n: usize, (p, q): &'a (u8, u8)) where T: Message {
        #[input] x: T, #[output(required)] r#yield: [T], #[inout(sends = u8)] link: T,
        let half = n / 2;
        #[doc = "A"] pub a: A<T> = A::new(half),
        row: [B; n] = |i| B::new(i),
        city: Named<B> = [("a", B::new())],
        inner: Option<Box<Self>> = None,
    }
    wires {
        self.x -> a.x; a.link <-> self.link; row[_].y -> a.x; a.z -> row[_].x; city["a"].y -> a.x;
        inner.y.filter(|m| m.ok).map(|m| format!("{m}")) -> self.r#yield[0];
    }"#,
    "pub enum Node<T> where T: Message { #[input] x: [T], #[output(required)] y: T, A(A<T>), B(B), }",
    "pub trait Queueing<T> { #[input] x: T, #[inout(sends = u8)] link: [T] }",
    "struct Ring(n: usize) { row: [B; n] = |_| B::new() }
    wires {
        const LAST: usize = 3;
        let mut k = 0;
        'all: for (i, j) in edges {
            if i < j { row[i].y[j] -> row[j].x[k]; } else if let Some(m) = f(i) {
                row[m].l[0] <-> row[j].l[1];
            } else { k += 1; continue 'all; }
            match k { 0 => { row[0].y[1].map(move |m: &u8| m + LAST) -> row[1].x[0]; } _ => {} }
        }
    }",
];

const STRANGERS: &str = "_ self Self super crate r#self_ enum union fn impl while loop 'static 1.0 0.x 1e3 é $ ? ..= ! @";

#[derive(Clone, Copy, Debug)]
enum Edit {
    Delete,
    Repeat,
    CutRest,
    Insert(Index),
    Replace(Index),
    Unwrap,
    /// `Delimiter::None` is how `macro_rules!` passes a fragment on.
    Wrap(Delimiter),
}

/// Every token and group, at every depth.
fn trees(tokens: TokenStream) -> Vec<TokenTree> {
    let with_contents = |tree: TokenTree| match &tree {
        TokenTree::Group(group) => [vec![tree.clone()], trees(group.stream())].concat(),
        _ => vec![tree],
    };
    tokens.into_iter().flat_map(with_contents).collect()
}

/// Edits the tree that [`trees`] lists at `place`.
fn apply(tokens: TokenStream, place: &mut isize, edit: Edit, donors: &[TokenTree]) -> TokenStream {
    let mut edited = TokenStream::new();
    for tree in tokens {
        *place -= 1;
        match (*place == -1, edit, tree) {
            (false, _, TokenTree::Group(group)) => {
                let inside = apply(group.stream(), place, edit, donors);
                edited.extend([TokenTree::from(Group::new(group.delimiter(), inside))]);
            }
            (false, _, tree) => edited.extend([tree]),
            (_, Edit::CutRest, _) => break,
            (_, Edit::Unwrap, TokenTree::Group(group)) => edited.extend(group.stream()),
            (_, Edit::Delete | Edit::Unwrap, _) => {}
            (_, Edit::Repeat, tree) => edited.extend([tree.clone(), tree]),
            (_, Edit::Insert(donor), tree) => edited.extend([donor.get(donors).clone(), tree]),
            (_, Edit::Replace(donor), _) => edited.extend([donor.get(donors).clone()]),
            (_, Edit::Wrap(delimiter), tree) => {
                edited.extend([TokenTree::from(Group::new(delimiter, tree.into()))]);
            }
        }
    }
    edited
}

fn damaged(sound: &'static [&'static str]) -> impl Strategy<Value = TokenStream> {
    use Delimiter::{Brace, Bracket, Parenthesis};
    let edit = prop_oneof![
        2 => select(&[Edit::Delete, Edit::Delete, Edit::Repeat, Edit::CutRest, Edit::Unwrap][..]),
        1 => any::<Index>().prop_map(Edit::Insert),
        3 => any::<Index>().prop_map(Edit::Replace),
        1 => select(&[Delimiter::None, Parenthesis, Bracket, Brace][..]).prop_map(Edit::Wrap),
    ];
    let donors = trees([&sound.concat(), STRANGERS].join(" ").parse().unwrap());
    (select(sound), vec((any::<Index>(), edit), 1..4)).prop_map(move |(text, edits)| {
        edits.into_iter().fold(text.parse().unwrap(), |tokens: TokenStream, (place, edit)| {
            let mut place = place.index(trees(tokens.clone()).len() + 1) as isize;
            apply(tokens, &mut place, edit, &donors)
        })
    })
}

/// Gives the item, and its expansion.
fn expand_atomic(tokens: TokenStream) -> (TokenStream, TokenStream) {
    let mut tokens = tokens.into_iter();
    let arguments = match tokens.next() {
        Some(TokenTree::Group(group)) => group.stream(),
        other => other.into_iter().collect(),
    };
    let item: TokenStream = tokens.collect();
    (item.clone(), {
        let style =
            if item.to_string().len().is_multiple_of(2) { Style::Atomic } else { Style::Process };
        atomic::expand(style, arguments, item)
    })
}

fn is_answered(expansion: &TokenStream) -> bool {
    let text = expansion.to_string();
    // An error, a model, or a trait of ports.
    ["compile_error", "__NAME", "AnyModel"].iter().any(|sign| text.contains(sign))
}

#[test]
fn the_undamaged_input_is_accepted() {
    let atomic = ATOMIC.iter().map(|text| expand_atomic(text.parse().unwrap()).1);
    let coupled = COUPLED.iter().map(|text| coupled::expand(text.parse().unwrap()));
    for expansion in atomic.chain(coupled) {
        assert!(!expansion.to_string().contains("compile_error"), "{expansion}");
        syn::parse2::<syn::File>(expansion).unwrap();
    }
}

proptest! {
    #![proptest_config(contextualize_config(Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }))]

    #[test]
    fn damaged_atomic(input in damaged(ATOMIC)) {
        // The compiler refuses an item that is not Rust before the attribute sees it.
        let (item, expansion) = expand_atomic(input.clone());
        prop_assert!(is_answered(&expansion) || syn::parse2::<syn::Item>(item).is_err(), "{input}");
    }

    #[test]
    fn damaged_coupled(input in damaged(COUPLED)) {
        let expansion = coupled::expand(input.clone());
        prop_assert!(is_answered(&expansion), "{input}");
    }
}
