//! A model's `Inputs` and `Outputs` structs.

use super::Port;
use crate::attributes::conditions;
use crate::generics::{bounded, checked, marker, without_self};
use crate::names::{Runtime, glue_attributes, local, name_hash, text};
use crate::saving::FieldsImpl;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Generics, Type, Visibility};

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Inputs,
    Outputs,
}

impl Side {
    pub fn message(self, port: &Port) -> Option<&Type> {
        match self {
            Self::Inputs => port.receives.as_ref(),
            Self::Outputs => port.sends.as_ref(),
        }
    }

    pub fn container(self, port: &Port) -> Ident {
        let single = if self == Self::Inputs { "Bag" } else { "Outbox" };
        format_ident!("{single}{}", if port.is_array { "Array" } else { "" })
    }
}

/// The model's generics, with every generic message type bound by `Message`.
pub fn message_bounds(generics: &Generics, ports: &[Port], runtime: &Runtime) -> Generics {
    let messages = ports.iter().flat_map(|port| port.receives.iter().chain(&port.sends));
    bounded(generics, messages, &quote!(#runtime::Message))
}

struct Model<'a> {
    visibility: &'a Visibility,
    name: &'a Ident,
    generics: &'a Generics,
    ports: &'a [Port],
    runtime: &'a Runtime,
}

pub fn expand(
    visibility: &Visibility,
    name: &Ident,
    generics: &Generics,
    ports: &[Port],
    runtime: &Runtime,
) -> TokenStream {
    let model = Model { visibility, name, generics, ports, runtime };
    let [inputs, outputs] = ["Inputs", "Outputs"].map(|suffix| {
        format_ident!("{}{suffix}", name, span = name.span().located_at(Span::call_site()))
    });
    let structs = [model.side(Side::Inputs, &inputs), model.side(Side::Outputs, &outputs)];
    let bounds = message_bounds(generics, ports, runtime);
    let (parameters, arguments, where_clause) = bounds.split_for_impl();
    let (glue, text) = (glue_attributes(), text(name));
    let saving = model.saving(&inputs, &bounds);
    quote! {
        #(#structs)*
        #saving

        #glue
        impl #parameters #runtime::Ports for #name #arguments #where_clause {
            type Inputs = #inputs #arguments;
            type Outputs = #outputs #arguments;
            const __NAME: &'static ::core::primitive::str = #text;
        }
    }
}

impl Model<'_> {
    fn side(&self, side: Side, name: &Ident) -> TokenStream {
        let Self { visibility, generics, .. } = self;
        let where_clause = &generics.where_clause;
        let role = if side == Side::Inputs { "receives" } else { "sends" };
        let doc = format!("The ports on which `{}` {role}.", self.name);
        let fields = self.ports.iter().map(|port| self.field(side, port));
        let marker = marker(generics, &TokenStream::new()).map(|marker| quote!(__marker: #marker,));
        let port_set = self.port_set(side, name, marker.is_some());
        let named_ports = self.ports.iter().filter_map(|port| self.named_port(side, name, port));
        quote! {
            #[doc = #doc]
            #[allow(
                dead_code,
                missing_copy_implementations,
                missing_debug_implementations,
                private_interfaces,
                unreachable_pub,
                unused_qualifications,
                clippy::all,
                clippy::pedantic
            )]
            #visibility struct #name #generics #where_clause {
                #(#fields)*
                #marker
            }

            #port_set
            #(#named_ports)*
        }
    }

    /// Lets an enum of models, or a trait of ports, find the port by its name.
    fn named_port(&self, side: Side, ports: &Ident, port: &Port) -> Option<TokenStream> {
        let (runtime, name, hash) = (self.runtime, &port.name, name_hash(&port.name));
        let message = without_self(side.message(port)?, self.name, self.generics);
        let (container, conditions) = (side.container(port), conditions(&port.attributes));
        let (parameters, arguments, where_clause) = self.generics.split_for_impl();
        let (glue, ty) = (glue_attributes(), quote!(#runtime::#container<#message>));
        Some(quote! {
            #(#conditions)* #glue
            impl #parameters #runtime::NamedPort<#hash, #ty> for #ports #arguments #where_clause {
                #[inline(always)]
                fn port(&mut self) -> &mut #ty {
                    &mut self.#name
                }
            }
        })
    }

    /// What is fed to a root for later goes into a snapshot.
    fn saving(&self, inputs: &Ident, bounds: &Generics) -> TokenStream {
        let (runtime, mut fields) = (self.runtime, FieldsImpl::new(bounds, self.runtime));
        for port in self.ports {
            let Some(message) = &port.receives else { continue };
            let message = without_self(message, self.name, self.generics);
            let container = Side::Inputs.container(port);
            fields.input(&port.name, quote!(#runtime::#container<#message>), &port.attributes);
        }
        fields.finish(inputs)
    }

    /// A port of the other direction gets a stand-in, so that its misuse is a worded error.
    fn field(&self, side: Side, port: &Port) -> TokenStream {
        let Port { attributes, name, .. } = port;
        let runtime = self.runtime;
        let Some(message) = side.message(port) else {
            let (conditions, stand_in) = (conditions(attributes), stand_in(side));
            return quote!(#(#conditions)* #[doc(hidden)] pub #name: #runtime::#stand_in,);
        };
        let message = without_self(message, self.name, self.generics);
        let checked = checked(&message, "IsMessage", self.generics, runtime);
        let container = side.container(port);
        let documented = attributes.iter().any(|attribute| attribute.path().is_ident("doc"));
        let doc = (!documented).then(|| format!("The port `{name}`.")).into_iter();
        let attributes = quote!(#(#attributes)* #(#[doc = #doc])*);
        quote! {
            #[cfg(doc)] #attributes pub #name: #runtime::#container<#message>,
            #[cfg(not(doc))] #attributes pub #name: #runtime::#container<#checked>,
        }
    }

    fn port_set(&self, side: Side, name: &Ident, has_marker: bool) -> TokenStream {
        let (runtime, look) = (self.runtime, local("look"));
        let bounds = message_bounds(self.generics, self.ports, runtime);
        let (parameters, arguments, where_clause) = bounds.split_for_impl();
        let required = |port: &Port| port.required && side == Side::Outputs;
        let any_required = self.ports.iter().any(required);
        let empty = self.ports.iter().map(|port| {
            let (conditions, name, required) =
                (conditions(&port.attributes), &port.name, required(port));
            let stand_in = stand_in(side);
            match side.message(port) {
                Some(_) => quote!(#(#conditions)* #name: #runtime::Port::new(#required),),
                None => quote!(#(#conditions)* #name: #runtime::#stand_in,),
            }
        });
        let marker = has_marker.then(|| quote!(__marker: ::core::marker::PhantomData,));
        let each = |statement: &dyn Fn(&Ident) -> TokenStream| -> TokenStream {
            let ports = self.ports.iter().filter(|port| side.message(port).is_some());
            ports
                .map(|port| {
                    let (conditions, statement) =
                        (conditions(&port.attributes), statement(&port.name));
                    quote!(#(#conditions)* { #statement })
                })
                .collect()
        };
        let is_empty = each(
            &|port| quote!(if !#runtime::Port::store(&self.#port).is_empty() { return false; }),
        );
        let has_grown = each(
            &|port| quote!(if #runtime::Port::store(&self.#port).has_grown() { return true; }),
        );
        let clear = each(&|port| quote!(#runtime::Port::store_mut(&mut self.#port).clear();));
        let count = local("count");
        let prefetch =
            each(&|port| quote!(#count += #runtime::Port::store(&self.#port).prefetch();));
        let inspect = each(&|port| {
            let text = text(port);
            quote!(#runtime::Port::inspect(&self.#port, #text, #look);)
        });
        let declared = self.ports.iter().filter(|port| side.message(port).is_some()).map(|port| {
            let (conditions, name, text) =
                (conditions(&port.attributes), &port.name, text(&port.name));
            let is_array = port.is_array;
            quote!(#(#conditions)* #runtime::Port::declared(&self.#name, #text, #is_array))
        });
        let glue = glue_attributes();
        quote! {
            #glue
            impl #parameters #runtime::PortSet for #name #arguments #where_clause {
                const ANY_REQUIRED: ::core::primitive::bool = #any_required;

                #[inline]
                fn empty() -> Self {
                    Self { #(#empty)* #marker }
                }

                #[inline(always)]
                fn is_empty(&self) -> ::core::primitive::bool {
                    #is_empty
                    true
                }

                #[inline(always)]
                fn has_grown(&self) -> ::core::primitive::bool {
                    #has_grown
                    false
                }

                #[inline(always)]
                fn clear(&mut self) {
                    #clear
                }

                #[inline(always)]
                fn prefetch(&self) -> ::core::primitive::usize {
                    let mut #count = 0;
                    #prefetch
                    #count
                }

                #[inline]
                fn inspect(&self, #look: &mut dyn ::core::ops::FnMut(#runtime::Waiting<'_>)) {
                    #inspect
                }

                #[inline]
                fn declared(&self) -> #runtime::Vec<#runtime::Declared> {
                    ::core::convert::From::from([#(#declared),*])
                }
            }
        }
    }
}

fn stand_in(side: Side) -> Ident {
    format_ident!("{}", if side == Side::Inputs { "AnOutput" } else { "AnInput" })
}
