//! From a checked model to its struct and glue.

mod adapting;
mod addressing;
mod constructor;
mod outline;
mod routing;
mod solo;

use super::routes::Routes;
use super::{Child, Model, Shape};
use crate::FEW;
use crate::generics::{checked, marker, without_self};
use crate::names::{Runtime, glue_attributes, local, text};
use crate::ports;
use crate::saving::FieldsImpl;
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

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

    fn checked_model_of(&self, child: &Child) -> TokenStream {
        let Model { name, generics, .. } = self.model;
        checked(&without_self(&child.model, name, generics), "IsModel", generics, self.runtime)
    }

    fn runner(&self, child: &Child) -> TokenStream {
        let (runtime, model) = (self.runtime, self.checked_model_of(child));
        match &child.shape {
            Shape::Single => quote!(#runtime::Single<#model>),
            Shape::Optional => quote!(#runtime::Optional<#model>),
            Shape::Named => quote!(#runtime::NamedArray<#model>),
            Shape::Array { .. } => quote!(#runtime::Array<#model>),
            Shape::Population { message } => {
                let Model { name, generics, .. } = self.model;
                let message =
                    checked(&without_self(message, name, generics), "IsMessage", generics, runtime);
                quote!(#runtime::PopulationRunner<#model, #message>)
            }
        }
    }

    fn field_type(&self, Child { model, shape, .. }: &Child) -> TokenStream {
        let runtime = self.runtime;
        match shape {
            Shape::Single => quote!(#model),
            Shape::Named => quote!(#runtime::Named<#model>),
            Shape::Optional => quote!(::core::option::Option<#runtime::Box<#model>>),
            Shape::Array { .. } => quote!(#runtime::Box<[#model]>),
            Shape::Population { message } => quote!(#runtime::Population<#model, #message>),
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
        let mut fields = FieldsImpl::new(&bounds, self.runtime);
        for child in children {
            fields.child(&child.name, &child.model, &child.shape, name);
        }
        fields.finish(name)
    }

    fn glue(&self) -> TokenStream {
        let Model { name, generics, children, ports, .. } = self.model;
        let runtime = self.runtime;
        let bounds = ports::message_bounds(generics, ports, runtime);
        let (parameters, arguments, where_clause) = bounds.split_for_impl();
        let names: Vec<_> = children.iter().map(|child| &child.name).collect();
        let runners: Vec<_> = children.iter().map(|child| self.runner(child)).collect();
        let outline = self.outline();
        let count = children.len();
        let scheduler = if count <= FEW { quote!(Few) } else { quote!(Many) };
        let (inboxes_struct, solo) = self.solo(&bounds);
        let (numbers, texts) = (0..count, Vec::from_iter(names.iter().map(|name| text(name))));
        let inbox = names.iter().map(|name| self.inbox(name));
        let [all, inboxes, child, path, visitor] =
            ["children", "inboxes", "child", "path", "visitor"].map(local);
        let (glue, marker, routing) = (glue_attributes(), self.marker(), self.routing());
        let unlinted = quote! {
            #[allow(missing_docs, missing_debug_implementations, unnameable_types, unused_qualifications, clippy::all, clippy::pedantic)]
        };
        quote! {
            const _: () = {
                #unlinted
                pub struct __Children #parameters #where_clause {
                    #(#names: #runners,)*
                    __marker: #marker,
                }

                #unlinted
                #inboxes_struct

                #glue
                impl #parameters #runtime::Model for #name #arguments #where_clause {
                    type __Driver = #runtime::Coordinator<Self>;
                }

                #glue
                impl #parameters #runtime::Coupled for #name #arguments #where_clause {
                    type Children = __Children #arguments;
                    type ChildScheduler = #runtime::#scheduler<#count>;

                    #[inline]
                    fn __children(&self) -> Self::Children {
                        __Children {
                            #(#names: #runtime::Child::new(&self.#names),)*
                            __marker: ::core::marker::PhantomData,
                        }
                    }

                    #[inline]
                    fn __wiring_fault(&self) -> ::core::option::Option<&::core::primitive::str> {
                        self.__wiring.fault()
                    }

                    #[inline]
                    fn __summary(&self) -> #runtime::Summary {
                        self.__wiring.summary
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
                                #visitor, &mut #all.#names, &mut self.#names, #inbox, &#path.child(&#texts),
                            ),)*
                            _ => #runtime::Due::NEVER,
                        }
                    }

                    fn __walk(
                        &self,
                        #all: &Self::Children,
                        #path: &#runtime::Path<'_>,
                        #visitor: &mut dyn #runtime::Visitor,
                    ) {
                        #(#runtime::Child::walk(&#all.#names, &self.#names, &#path.child(&#texts), #visitor);)*
                    }

                    fn __reset_statistics(&mut self) {
                        #(<#runners as #runtime::Child>::reset_statistics(&mut self.#names);)*
                    }

                    #solo
                    #routing
                    #outline
                }
            };
        }
    }
}
