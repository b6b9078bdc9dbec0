//! `#[process]`: an atomic model whose fields are shared by its processes.
//!
//! The struct that the modeller names holds a handle to a second struct with the fields.

use super::{Field, Kind, Model};
use crate::attributes::conditions;
use crate::diagnostics::Errors;
use crate::generics::{marker, without_self};
use crate::names::{Runtime, glue_attributes, local, text};
use crate::ports::Port;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Type;

impl Model {
    /// Reports the fields that only an `#[atomic]` model can have, and keeps them as plain settings.
    pub(super) fn check_process(&mut self, errors: &mut Errors) {
        for field in &mut self.fields {
            let problem = match field.kind {
                Kind::Timers { .. } => {
                    "a process model has no `#[timers]`; spawn a process that waits instead"
                }
                Kind::Wires => "a process model has no `#[wires]`",
                _ if field.treatment.is_some() => {
                    "a process model cannot be saved, so its fields take no `#[save]`"
                }
                _ => continue,
            };
            errors.at(&field.name, problem);
            if matches!(field.kind, Kind::Timers { .. } | Kind::Wires) {
                field.kind = Kind::Setting { default: None };
            }
        }
        let lifetimes = Vec::from_iter(self.generics.lifetimes().map(|own| own.lifetime.clone()));
        for lifetime in lifetimes {
            errors
                .at(&lifetime, "a process model cannot borrow; give it an owned value or an `Rc`");
            self.generics
                .make_where_clause()
                .predicates
                .push(syn::parse_quote!(#lifetime: 'static));
        }
        let parameters = Vec::from_iter(self.generics.type_params().map(|ty| ty.ident.clone()));
        for parameter in parameters {
            self.generics
                .make_where_clause()
                .predicates
                .push(syn::parse_quote!(#parameter: 'static));
        }
    }

    fn fields_struct(&self) -> Ident {
        format_ident!("{}Fields", self.name)
    }

    /// The two structs and the constructor.
    pub(super) fn process_definition(&self, runtime: &Runtime) -> TokenStream {
        let Self { attributes, visibility, name, generics, .. } = self;
        let fields_struct = self.fields_struct();
        let own = |ty: &Type| without_self(ty, name, generics);
        let ports = self.ports.iter().map(|port| {
            let (Port { attributes, name, .. }, ty) = (port, port_type(port, runtime, own));
            quote!(#(#attributes)* #name: #ty)
        });
        let fields = self.fields.iter().map(|field| {
            let (syn::Field { attrs, vis, .. }, name) = (&field.declaration, &field.name);
            let ty = own(&field.declaration.ty);
            let ty = match field.kind {
                Kind::State { .. } => quote!(#runtime::State<#ty>),
                Kind::Statistic { .. } => quote!(#runtime::Stat<#ty>),
                Kind::Random { .. } => quote!(#runtime::Random),
                _ => quote!(#ty),
            };
            quote!(#(#attrs)* #vis #name: #ty)
        });
        let fields = quote!(#(#ports,)* #(#fields,)*);
        let marker = marker(generics, &fields);
        let constructor =
            self.constructor(self.process_construction(marker.is_some(), runtime), runtime);
        let marker = marker.iter().map(|marker| quote!(__marker: #marker,));
        let (parameters, arguments, where_clause) = generics.split_for_impl();
        let (doc, glue) = (format!("The fields of a [`{name}`]."), glue_attributes());
        quote_spanned! {name.span()=>
            #(#attributes)*
            #visibility struct #name #generics (#runtime::Handle<#fields_struct #arguments>) #where_clause;

            #[doc = #doc]
            #[allow(dead_code, private_interfaces, unnameable_types)]
            #visibility struct #fields_struct #generics #where_clause {
                #fields
                #(#marker)*
            }

            #constructor

            #glue
            impl #parameters ::core::ops::Deref for #name #arguments #where_clause {
                type Target = #fields_struct #arguments;

                #[inline]
                fn deref(&self) -> &Self::Target {
                    self.0.fields()
                }
            }

            #glue
            impl #parameters #runtime::ProcessFields for #name #arguments #where_clause {
                #[inline]
                fn __executor(&self) -> &#runtime::Rc<#runtime::Executor> {
                    self.0.executor()
                }

                #[inline]
                fn __share(&self) -> Self {
                    Self(self.0.share())
                }
            }
        }
    }

    /// The body of the constructor.
    fn process_construction(&self, has_marker: bool, runtime: &Runtime) -> TokenStream {
        let fields_struct = self.fields_struct();
        let [executor, fields] = ["executor", "fields"].map(local);
        let ports = self.ports.iter().map(|port| {
            let (name, text, conditions) =
                (&port.name, text(&port.name), conditions(&port.attributes));
            let input = quote!(#runtime::Input::__new(&#executor, #text));
            let output = quote!(#runtime::Output::__new(&#executor, #text));
            let value = match (&port.receives, &port.sends) {
                (Some(_), Some(_)) => quote!(#runtime::InOut { input: #input, output: #output }),
                (Some(_), None) => input,
                (None, _) => output,
            };
            quote!(#(#conditions)* #name: #value)
        });
        let values = self.field_values(runtime, |field, value| match field.kind {
            Kind::State { .. } => quote!(#runtime::State::__new(&#executor, #value)),
            Kind::Statistic { .. } => quote!(#runtime::Stat::__new(&#executor, #value)),
            Kind::Random { .. } => quote!(#runtime::Random::__new(&#executor, #value)),
            _ => value,
        });
        let marker = has_marker.then(|| quote!(__marker: ::core::marker::PhantomData,));
        let plain =
            self.fields_where(|kind| matches!(kind, Kind::Parameter | Kind::Setting { .. }));
        let attach = plain.map(|field @ Field { name, .. }| {
            let text = text(name);
            field.if_present(quote!(#runtime::Attach(&#fields.#name).attach(&#executor, #text);))
        });
        quote! {
            #[allow(unused_imports)]
            use #runtime::AttachNothing as _;
            let #executor = <#runtime::Rc<#runtime::Executor> as ::core::default::Default>::default();
            let #fields = #fields_struct { #(#ports,)* #values #marker };
            #(#attach)*
            Self(#runtime::Handle::new(#executor, #fields))
        }
    }

    /// `impl Atomic`, which hands each transition to the runtime.
    pub(super) fn process_behaviour(&self, runtime: &Runtime) -> TokenStream {
        let name = &self.name;
        let [cx, input, out, sent, fields, standstill] =
            ["cx", "input", "out", "sent", "fields", "standstill"].map(local);
        let has_inputs = self.ports.iter().any(|port| port.receives.is_some());
        let deliver = self.ports.iter().filter(|port| port.receives.is_some()).map(|port| {
            let (name, conditions) = (&port.name, conditions(&port.attributes));
            let side = port.sends.as_ref().map(|_| quote!(.input));
            quote!(#(#conditions)* #fields.#name #side.__deliver(#input.#name.drain());)
        });
        let collect = self.ports.iter().filter(|port| port.sends.is_some()).map(|port| {
            let (name, conditions) = (&port.name, conditions(&port.attributes));
            let side = port.receives.as_ref().map(|_| quote!(.output));
            quote!(#(#conditions)* self.0.fields().#name #side.__collect(|#sent| #out.#name.extend(#sent));)
        });
        let mut bounds = self.glue_bounds(runtime);
        if !bounds.params.is_empty() {
            let bound = syn::parse_quote!(Self: #runtime::Process);
            bounds.make_where_clause().predicates.push(bound);
        }
        let ((parameters, arguments, where_clause), glue) =
            (bounds.split_for_impl(), glue_attributes());
        let start = quote_spanned!(name.span()=> start::<#name #arguments>);
        quote! {
            #glue
            impl #parameters #runtime::Atomic for #name #arguments #where_clause {
                fn start(&mut self, #cx: &mut #runtime::Cx) {
                    self.0.#start(self, #has_inputs, #cx);
                }

                #[inline]
                fn output(&mut self, #out: &mut Self::Outputs, _: &#runtime::Cx) {
                    #(#collect)*
                }

                #[inline]
                fn internal(&mut self, #cx: &mut #runtime::Cx) {
                    self.0.internal(#has_inputs, #cx);
                }

                #[inline]
                fn external(&mut self, #input: &mut Self::Inputs, #cx: &mut #runtime::Cx) {
                    self.0.external(#cx, |#fields| { #(#deliver)* });
                }

                #[inline]
                fn confluent(&mut self, #input: &mut Self::Inputs, #cx: &mut #runtime::Cx) {
                    #runtime::Atomic::external(self, #input, #cx);
                }

                fn at_standstill(&self, #standstill: &mut #runtime::Standstill) {
                    self.0.at_standstill(#standstill);
                }
            }
        }
    }

    /// For a type that cannot be a model, so that its `impl Process` draws no second error.
    pub(super) fn process_stub(&self, runtime: &Runtime) -> TokenStream {
        let (name, (parameters, arguments, where_clause)) =
            (&self.name, self.generics.split_for_impl());
        quote! {
            impl #parameters #runtime::ProcessFields for #name #arguments #where_clause {
                fn __executor(&self) -> &#runtime::Rc<#runtime::Executor> { ::core::unreachable!() }
                fn __share(&self) -> Self { ::core::unreachable!() }
            }
        }
    }
}

fn port_type(port: &Port, runtime: &Runtime, own: impl Fn(&Type) -> Type) -> TokenStream {
    let message = |ty: &Type| match (own(ty), port.is_array) {
        (ty, true) => quote!((::core::primitive::usize, #ty)),
        (ty, false) => quote!(#ty),
    };
    match (port.receives.as_ref().map(message), port.sends.as_ref().map(message)) {
        (Some(receives), Some(sends)) => quote!(#runtime::InOut<#receives, #sends>),
        (Some(receives), None) => quote!(#runtime::Input<#receives>),
        (None, sends) => quote!(#runtime::Output<#sends>),
    }
}
