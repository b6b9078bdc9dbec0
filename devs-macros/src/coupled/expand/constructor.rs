//! `new`: builds the children, then runs the `wires` block.

use super::Expansion;
use crate::coupled::wire::{End, Index, Wire};
use crate::coupled::{Child, Model, Shape};
use crate::names::{constructor_attributes, local, text};
use crate::ports::message_bounds;
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

fn built(child: usize) -> Ident {
    local(format_args!("child{child}"))
}

impl Expansion<'_> {
    pub(super) fn constructor(&self, has_errors: bool) -> TokenStream {
        let Model { visibility, name, generics, parameters, children, lets, block, .. } =
            self.model;
        let (runtime, plan, tables) = (self.runtime, local("plan"), self.routes.tables);
        let body = (0..=children.len()).map(|number| {
            let lets =
                lets.iter().filter(|(before, _)| *before == number).map(|(_, statement)| statement);
            let child = children.get(number).map(|child| self.build(number, child));
            quote!(#(#lets)* #child)
        });
        let wires = block.fill(&|place| self.lay(place));
        let (names, values) =
            (children.iter().map(|child| &child.name), (0..children.len()).map(built));
        let bounds = message_bounds(generics, &self.model.ports, runtime);
        let (generic_parameters, generic_arguments, where_clause) = bounds.split_for_impl();
        let doc = format!("Builds a `{name}` and its children.");
        let attributes = constructor_attributes();
        // A variable may seem unused because its use was left out after an error.
        let unused =
            if has_errors { quote!(unused) } else { quote!(unused_braces, unused_imports) };
        quote! {
            impl #generic_parameters #name #generic_arguments #where_clause {
                #[doc = #doc]
                #attributes
                #[allow(#unused, clippy::needless_range_loop)]
                #visibility fn new(#(#parameters),*) -> Self {
                    #[allow(unused_mut)]
                    let mut #plan = #runtime::Plan::<#tables>::begin();
                    #(#body)*
                    #runtime::lay_wires(|| { { #wires }; });
                    Self {
                        #(#names: #values,)*
                        __wiring: #plan.finish(),
                        __marker: ::core::marker::PhantomData,
                    }
                }
            }
        }
    }

    fn build(&self, number: usize, child: &Child) -> TokenStream {
        let (value, ty, initialiser) = (built(number), self.field_type(child), &child.initialiser);
        let (plan, name, model) = (local("plan"), text(&child.name), &child.model);
        let checked = self.checked_model_of(child);
        match &child.shape {
            Shape::Array { len } => {
                // A closure needs the plain bound, to infer its parameter.
                let build = match initialiser {
                    Expr::Closure(_) => quote!(#initialiser),
                    _ => {
                        let runtime = self.runtime.at(initialiser.span());
                        quote_spanned!(initialiser.span()=> <_ as #runtime::BuildsMembers<#model>>::check(#initialiser))
                    }
                };
                quote!(let #value = #plan.array::<#checked>(#name, #len, #build);)
            }
            Shape::Named => {
                let (runtime, room) = (self.runtime.at(initialiser.span()), local("room"));
                let members = quote_spanned!(initialiser.span()=> <_ as #runtime::NamesMembers<#checked>>::check(#initialiser, #room));
                quote!(let #value = #plan.named::<#checked>(#name, |#room| #members);)
            }
            Shape::Optional => quote! {
                let #value: #ty = #plan.optional::<#checked>(#name, || -> #ty { #initialiser });
            },
            Shape::Population { .. } => quote! {
                let #value = <#ty>::__new(#initialiser);
                #plan.population::<#checked, _>(&#value);
            },
            Shape::Single => quote! {
                let #value: #ty = #initialiser;
                #plan.single::<#checked>(&#value);
            },
        }
    }

    /// What the wire at `place` adds to the plan each time it is reached.
    fn lay(&self, place: usize) -> TokenStream {
        let Some((_, wire)) = self.routes.wires.iter().find(|(other, _)| *other == place) else {
            return TokenStream::new();
        };
        let ([plan, from, to], text) = (["plan", "from", "to"].map(local), wire.to_string());
        let mut calls = TokenStream::new();
        for route in self.routes.sources.iter().flat_map(|source| &source.routes) {
            for leg in route.legs.iter().filter(|leg| leg.place == place) {
                let (from, to) = if leg.reversed { (&to, &from) } else { (&from, &to) };
                calls.extend(
                    route.table.map(|table| quote!(#plan.connect(#table, #text, #from, #to);)),
                );
            }
        }
        let Wire { two_way, .. } = wire;
        for (end, here, there) in [(&wire.from, &from, &to), (&wire.to, &to, &from)] {
            if self.routes.is_joined(end) {
                calls.extend(quote!(#plan.claim(#text, #here, #there, #two_way);));
            }
        }
        if calls.is_empty() {
            return calls;
        }
        let (sender, receiver) = (
            self.evaluate(wire, &wire.from, false),
            self.evaluate(wire, &wire.to, self.chooses_members(wire)),
        );
        quote! {
            let (#from, #to) = (#sender, #receiver);
            #calls
            if #plan.is_abandoned() {
                return;
            }
        }
    }

    /// Looks up the member of a `Named` child, if the end picks one.
    fn member_by_key(&self, wire: &Wire, end: &End) -> Option<TokenStream> {
        let (number, _) =
            self.child(&end.owner).filter(|(_, child)| matches!(child.shape, Shape::Named))?;
        let (key, field) = (end.member.as_ref()?.value.as_ref()?, built(number));
        let (plan, wire, child) = (local("plan"), wire.to_string(), text(&end.owner));
        let runtime = self.runtime.at(key.span());
        let key = quote_spanned!(key.span()=> <_ as #runtime::IsKey>::text(&(#key)));
        Some(quote!(#plan.member(#wire, #child, &#field, &#key)))
    }

    /// An end that `is_whole` stands for its child, within which the members are chosen later.
    fn evaluate(&self, wire: &Wire, end: &End, is_whole: bool) -> TokenStream {
        let runtime = self.runtime;
        let members =
            match self.child(&end.owner).map(|(number, child)| (built(number), &child.shape)) {
                _ if is_whole => quote!(Sole { present: true }),
                None | Some((_, Shape::Single | Shape::Population { .. })) => {
                    quote!(Sole { present: true })
                }
                Some((child, Shape::Optional)) => quote!(Sole { present: #child.is_some() }),
                Some((child, Shape::Array { .. } | Shape::Named)) => match &end.member {
                    Some(Index { value: Some(member), .. }) => {
                        quote!(One { member: #member, len: #child.len() })
                    }
                    _ => quote!(All { len: #child.len() }),
                },
            };
        let members = self.member_by_key(wire, end).unwrap_or(quote!(#runtime::Members::#members));
        let index = match &end.index {
            Some(Index { value: Some(value), .. }) => quote!(::core::option::Option::Some(#value)),
            _ => quote!(::core::option::Option::None),
        };
        let (child, port) = (text(&end.owner), text(&end.port));
        quote!(#runtime::WireEnd { child: #child, members: #members, port: #port, index: #index })
    }
}
