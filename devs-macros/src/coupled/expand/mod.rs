//! From a checked model to its struct and glue.

mod constructor;
mod outline;
mod routing;

use super::routes::{Routes, Source};
use super::{Child, Model, Shape};
use crate::generics::{checked, marker, without_self};
use crate::names::{Runtime, glue_attributes, local, text};
use crate::ports;
use crate::saving::Keeper;
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::parse_quote;

/// The most children that the runtime's `Few` takes.
const FEW: usize = 8;

struct Expansion<'a> {
    model: &'a Model,
    routes: &'a Routes<'a>,
    runtime: &'a Runtime,
}

pub(super) fn model(
    model: &Model,
    routes: &Routes<'_>,
    has_errors: bool,
    runtime: &Runtime,
) -> TokenStream {
    let expansion = Expansion { model, routes, runtime };
    let Model { visibility, name, generics, ports, .. } = model;
    let (definition, glue) = (expansion.definition(), expansion.glue());
    let constructor = expansion.constructor(has_errors);
    let ports = ports::expand(visibility, name, generics, ports, runtime);
    let saving = expansion.saving();
    quote!(#definition #constructor #ports #glue #saving)
}

impl Expansion<'_> {
    /// The child that `name` means, with its number.
    fn child(&self, name: &Ident) -> Option<(usize, &Child)> {
        self.model.children.iter().enumerate().find(|(_, child)| child.name == *name)
    }

    /// The children that a solo step can be made for: all of them or none.
    fn few(&self) -> &[Child] {
        let children = &self.model.children;
        if children.len() <= FEW { children } else { &[] }
    }

    /// What stands in for the mail of the child `name`.
    fn inbox(&self, name: &Ident) -> TokenStream {
        let inboxes = local("inboxes");
        match self.few() {
            [] => quote!(::core::option::Option::None),
            _ => quote!(#inboxes.#name.as_deref_mut()),
        }
    }

    /// A bit for each of a few children that `sender` has a wire to.
    fn sends_to(&self, sender: &Child) -> u8 {
        let legs = self.sources_of(&sender.name).flat_map(Source::legs);
        let receivers = legs.filter_map(|leg| self.child(&leg.to().owner));
        receivers.fold(0, |bits, (number, _)| bits | 1 << number)
    }

    fn checked_model_of(&self, child: &Child) -> TokenStream {
        let Model { name, generics, .. } = self.model;
        checked(&without_self(&child.model, name, generics), "IsModel", generics, self.runtime)
    }

    fn runner(&self, child: &Child) -> TokenStream {
        let (runtime, model) = (self.runtime, self.checked_model_of(child));
        match child.shape {
            Shape::Single => quote!(#runtime::Single<#model>),
            Shape::Optional => quote!(#runtime::Optional<#model>),
            Shape::Array { .. } => quote!(#runtime::Array<#model>),
        }
    }

    fn field_type(&self, Child { model, shape, .. }: &Child) -> TokenStream {
        let runtime = self.runtime;
        match shape {
            Shape::Single => quote!(#model),
            Shape::Optional => quote!(::core::option::Option<#runtime::Box<#model>>),
            Shape::Array { .. } => quote!(#runtime::Box<[#model]>),
        }
    }

    fn marker(&self) -> TokenStream {
        marker(&self.model.generics, &TokenStream::new())
            .unwrap_or(quote!(::core::marker::PhantomData<()>))
    }

    fn definition(&self) -> TokenStream {
        let Model { attributes, visibility, name, generics, children, .. } = self.model;
        let fields = children.iter().map(|child| {
            let (Child { attributes, visibility, name, .. }, ty) = (child, self.field_type(child));
            quote!(#(#attributes)* #visibility #name: #ty)
        });
        let (runtime, tables, marker) = (self.runtime, self.routes.tables, self.marker());
        let where_clause = &generics.where_clause;
        let hidden = quote!(__wiring: #runtime::Wiring<#tables>, __marker: #marker,);
        quote_spanned! {name.span()=>
            #(#attributes)*
            #visibility struct #name #generics #where_clause {
                #(#fields,)*
                #hidden
            }
        }
    }

    fn saving(&self) -> TokenStream {
        let Model { name, generics, children, ports, .. } = self.model;
        let bounds = ports::message_bounds(generics, ports, self.runtime);
        let mut keeper = Keeper::new(&bounds, self.runtime);
        for child in children {
            let shape = match child.shape {
                Shape::Single => quote!(single),
                Shape::Optional => quote!(optional),
                Shape::Array { .. } => quote!(array),
            };
            keeper.child(&child.name, &child.model, shape, name);
        }
        keeper.finish(name)
    }

    fn glue(&self) -> TokenStream {
        let Model { name, generics, children, ports, .. } = self.model;
        let runtime = self.runtime;
        let bounds = ports::message_bounds(generics, ports, runtime);
        let (parameters, arguments, where_clause) = bounds.split_for_impl();
        let names: Vec<_> = children.iter().map(|child| &child.name).collect();
        let runners = children.iter().map(|child| self.runner(child));
        let outline = self.outline();
        let count = children.len();
        let roster = if count <= FEW { quote!(Few) } else { quote!(Many) };
        let sends_to = self.few().iter().map(|child| self.sends_to(child));
        let (numbers, texts) = (0..count, names.iter().map(|name| text(name)));
        let mut lent = bounds.clone();
        lent.params.insert(0, parse_quote!('__a));
        let (lent_parameters, lent_arguments, _) = lent.split_for_impl();
        let few: Vec<_> = self.few().iter().map(|child| &child.name).collect();
        let few_runners: Vec<_> = self.few().iter().map(|child| self.runner(child)).collect();
        let inbox = names.iter().map(|name| self.inbox(name));
        let [all, inboxes, run, child, path, visitor] =
            ["children", "inboxes", "run", "child", "path", "visitor"].map(local);
        let (glue, marker, routing) = (glue_attributes(), self.marker(), self.routing());
        quote! {
            const _: () = {
                #[allow(missing_docs, missing_debug_implementations, unnameable_types, unused_qualifications, clippy::all, clippy::pedantic)]
                pub struct __Children #parameters #where_clause {
                    #(#names: #runners,)*
                    __marker: #marker,
                }

                #[allow(missing_docs, missing_debug_implementations, unnameable_types, unused_qualifications, clippy::all, clippy::pedantic)]
                pub struct __Inboxes #lent_parameters #where_clause {
                    #(#few: #runtime::Inbox<'__a, #few_runners>,)*
                    __marker: ::core::marker::PhantomData<&'__a #marker>,
                }

                #glue
                impl #parameters #runtime::Model for #name #arguments #where_clause {
                    type __Driver = #runtime::Coordinator<Self>;
                }

                #glue
                impl #parameters #runtime::Coupled for #name #arguments #where_clause {
                    type Children = __Children #arguments;
                    type Inboxes<'__a> = __Inboxes #lent_arguments where Self: '__a;
                    type Roster = #runtime::#roster<#count>;

                    const SENDS_TO: &'static [::core::primitive::u8] = &[#(#sends_to),*];

                    #[inline]
                    fn __children(&self) -> Self::Children {
                        __Children {
                            #(#names: #runtime::Child::new(&self.#names),)*
                            __marker: ::core::marker::PhantomData,
                        }
                    }

                    #[inline(always)]
                    fn __no_inboxes<'__a>() -> Self::Inboxes<'__a> where Self: '__a {
                        __Inboxes { #(#few: ::core::option::Option::None,)* __marker: ::core::marker::PhantomData }
                    }

                    #[inline(always)]
                    fn __with_inboxes(#run: impl #runtime::WithInboxes<Self>) -> ::core::option::Option<#runtime::Due> {
                        #runtime::WithInboxes::run(#run, &mut __Inboxes {
                            #(#few: <#few_runners as #runtime::Child>::new_inbox().as_mut(),)*
                            __marker: ::core::marker::PhantomData,
                        })
                    }

                    #[inline]
                    fn __wiring_fault(&self) -> ::core::option::Option<&::core::primitive::str> {
                        self.__wiring.fault()
                    }

                    #[inline]
                    fn __height(&self) -> ::core::primitive::usize {
                        self.__wiring.height
                    }

                    #[cfg_attr(not(debug_assertions), inline(always))]
                    fn __visit(
                        &mut self,
                        #all: &mut Self::Children,
                        #inboxes: &mut Self::Inboxes<'_>,
                        #child: ::core::primitive::usize,
                        #path: &#runtime::Path<'_>,
                        #visitor: &mut impl #runtime::VisitChild,
                    ) -> #runtime::Due {
                        match #child {
                            #(#numbers => #runtime::VisitChild::visit(
                                #visitor, &mut #all.#names, &mut self.#names, #inbox, &#path.child(#texts),
                            ),)*
                            _ => #runtime::Due::NEVER,
                        }
                    }

                    #routing
                    #outline
                }
            };
        }
    }
}
