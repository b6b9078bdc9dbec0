//! From a [`Model`] to its struct, constructor and glue.

use super::{Field, Kind, Model, Style};
use crate::attributes::conditions;
use crate::generics::{bounded, marker, provided};
use crate::names::{Runtime, constructor_attributes, glue_attributes, local, text};
use crate::ports;
use crate::saving::{FieldsImpl, Treatment};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

impl Field {
    fn ty(&self) -> &Type {
        &self.declaration.ty
    }

    /// `tokens`, under the field's `#[cfg]`s.
    pub(super) fn if_present(&self, tokens: impl ToTokens) -> TokenStream {
        let conditions = conditions(&self.declaration.attrs);
        quote!(#(#conditions)* #tokens)
    }

    /// The field's type as one of the runtime's worded traits, with any error on that type.
    fn as_trait(&self, name: &str, runtime: &Runtime) -> TokenStream {
        let (ty, span) = (self.ty(), self.ty().span());
        let (runtime, name) = (runtime.at(span), proc_macro2::Ident::new(name, span));
        quote_spanned!(span=> <#ty as #runtime::#name>)
    }

    fn initial_value(&self, runtime: &Runtime) -> Option<TokenStream> {
        let of = |name| self.as_trait(name, runtime);
        let (of_trait, call) = match &self.kind {
            Kind::Parameter => return None,
            Kind::State { init: Some(init), .. }
            | Kind::Setting { default: Some(init) }
            | Kind::Statistic { init: Some(init) } => return Some(init.to_token_stream()),
            Kind::State { init: None, .. } | Kind::Setting { default: None } => {
                (of("HasDefault"), quote!(initial()))
            }
            Kind::Random { key: Some(key) } => (of("IsRandomStream"), quote!(keyed(&(#key)))),
            Kind::Random { key: None } => (of("IsRandomStream"), quote!(initial())),
            Kind::Statistic { init: None } => (of("IsStatistic"), quote!(initial())),
            Kind::Wires => (of("IsWires"), quote!(filled(&::core::default::Default::default()))),
            Kind::Timers { .. } => (of("IsTimers"), quote!(initial())),
        };
        Some(quote!(#of_trait::#call))
    }
}

impl Model {
    pub(super) fn fields_where(
        &self,
        wanted: fn(&Kind) -> bool,
    ) -> impl Iterator<Item = &Field> + Clone {
        self.fields.iter().filter(move |field| wanted(&field.kind))
    }

    /// The state struct and its constructor.
    pub(super) fn definition(&self, runtime: &Runtime) -> TokenStream {
        let Self { attributes, visibility, name, generics, .. } = self;
        let fields = self.fields.iter().map(|Field { declaration, kind, .. }| match kind {
            // It may be read by `init` alone.
            Kind::Parameter => quote!(#[allow(dead_code)] #declaration),
            _ => quote!(#declaration),
        });
        let types = self.fields.iter().map(Field::ty);
        let marker = marker(generics, &quote!(#(#types)*));
        let values = self.field_values(runtime, |_, value| value);
        let marker_value = marker.is_some().then(|| quote!(__marker: ::core::marker::PhantomData,));
        let constructor = self.constructor(quote!(Self { #values #marker_value }), runtime);
        let marker = marker.iter().map(|marker| quote!(__marker: #marker,));
        let where_clause = &generics.where_clause;
        quote_spanned! {name.span()=>
            #(#attributes)*
            #visibility struct #name #generics #where_clause {
                #(#fields,)*
                #(#marker)*
            }

            #constructor
        }
    }

    /// Each `name: value,` of the constructor. `wrap` is given each value that is not a parameter.
    pub(super) fn field_values(
        &self,
        runtime: &Runtime,
        wrap: impl Fn(&Field, TokenStream) -> TokenStream,
    ) -> TokenStream {
        // The parameters move in last, so that the other fields can read them.
        let computed = self.fields.iter().filter_map(|field| {
            let (name, value) = (&field.name, wrap(field, field.initial_value(runtime)?));
            Some(field.if_present(quote!(#name: #value)))
        });
        let parameters = self.fields_where(|kind| matches!(kind, Kind::Parameter));
        let given = parameters.map(|field| field.if_present(&field.name));
        quote!(#(#computed,)* #(#given,)*)
    }

    /// A marked field's value, for the engine to read or change.
    fn place(&self, Field { name, .. }: &Field) -> TokenStream {
        match self.style {
            Style::Atomic => quote!(self.#name),
            Style::Process => quote!(*self.0.fields().#name.__lend()),
        }
    }

    pub(super) fn constructor(&self, body: TokenStream, runtime: &Runtime) -> TokenStream {
        let Self { visibility, name, generics, .. } = self;
        let signature = match &self.constructor {
            Some(renamed) => quote!(fn #renamed),
            None => quote!(#visibility fn new),
        };
        let parameters = self.fields_where(|kind| matches!(kind, Kind::Parameter));
        let arguments = parameters.map(|field| {
            let (name, ty) = (&field.name, field.ty());
            field.if_present(quote!(#name: #ty))
        });
        let defaults = self.fields_where(|kind| {
            matches!(kind, Kind::State { init: None, .. } | Kind::Setting { default: None })
        });
        let bounds = bounded(generics, defaults.map(Field::ty), &quote!(::core::default::Default));
        let bounds = self.with_role_bounds(&bounds, runtime);
        let (generic_parameters, generic_arguments, where_clause) = bounds.split_for_impl();
        let doc = format!("Makes a `{name}` from its parameters, in the order declared.");
        let attributes = constructor_attributes();
        quote! {
            #[allow(private_bounds)]
            impl #generic_parameters #name #generic_arguments #where_clause {
                #[doc = #doc]
                #[inline]
                #attributes
                #signature(#(#arguments),*) -> Self {
                    #body
                }
            }
        }
    }

    fn with_role_bounds(&self, generics: &syn::Generics, runtime: &Runtime) -> syn::Generics {
        let timers = self.fields_where(|kind| matches!(kind, Kind::Timers { .. }));
        let statistics = self.fields_where(|kind| matches!(kind, Kind::Statistic { .. }));
        let generics = bounded(generics, timers.map(Field::ty), &quote!(#runtime::IsTimers));
        bounded(&generics, statistics.map(Field::ty), &quote!(#runtime::IsStatistic))
    }

    fn shown_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields_where(|kind| {
            matches!(kind, Kind::State { hidden: false, .. } | Kind::Timers { hidden: false })
        })
    }

    /// The generics, with the bounds under which [`glue`](Self::glue) holds.
    pub(super) fn glue_bounds(&self, runtime: &Runtime) -> syn::Generics {
        let bounds = ports::message_bounds(&self.generics, &self.ports, runtime);
        let shown = self.shown_fields().map(Field::ty);
        self.with_role_bounds(&bounded(&bounds, shown, &quote!(::core::fmt::Debug)), runtime)
    }

    /// The ports, and the engine's access to the marked fields.
    pub(super) fn glue(&self, runtime: &Runtime) -> TokenStream {
        let Self { visibility, name, generics, ports, .. } = self;
        let [view, visit, now, earliest] = ["view", "visit", "now", "earliest"].map(local);

        let show = self.shown_fields().map(|field| {
            let check = match (&field.kind, self.style) {
                (Kind::Timers { .. }, _) => "ShownTimers",
                (_, Style::Atomic) => "Shown",
                (_, Style::Process) => "ShownInProcess",
            };
            let (place, text) = (self.place(field), text(&field.name));
            let ty = field.as_trait(check, runtime);
            field.if_present(quote!(#view(#text, #ty::shown(&#place));))
        });
        let streams = self.fields_where(|kind| matches!(kind, Kind::Random { .. })).map(|field| {
            let (place, text) = (self.place(field), text(&field.name));
            let ty = field.as_trait("IsRandomStream", runtime);
            field.if_present(quote!(#visit(#text, #ty::stream(&mut #place));))
        });
        let statistics = self.fields_where(|kind| matches!(kind, Kind::Statistic { .. }));
        let reset = statistics.clone().map(|field| {
            let (place, ty) = (self.place(field), field.as_trait("IsStatistic", runtime));
            field.if_present(quote!(#ty::clear(&mut #place);))
        });
        let statistics = statistics.map(|field| {
            let (place, text) = (self.place(field), text(&field.name));
            let ty = field.as_trait("IsStatistic", runtime);
            let comment = field.declaration.attrs.iter().filter_map(|attribute| {
                let line = attribute.meta.require_name_value().ok()?;
                line.path.is_ident("doc").then_some(&line.value)
            });
            let comment = quote!(::core::concat!(#(#comment, "\n"),*));
            field.if_present(quote!(#view(#text, #comment, #ty::statistic(&#place));))
        });
        let timers = self.fields_where(|kind| matches!(kind, Kind::Timers { .. }));
        let fire = timers.clone().map(|field| {
            let (name, ty) = (&field.name, field.as_trait("IsTimers", runtime));
            field.if_present(quote!(#ty::fire(&mut self.#name, #now);))
        });
        let close = timers.clone().map(|field| {
            let (name, ty) = (&field.name, field.as_trait("IsTimers", runtime));
            field.if_present(quote!(let #earliest = #ty::close(&mut self.#name, #earliest);))
        });
        let (wires, wires_fields) =
            (local("wires"), self.fields_where(|kind| matches!(kind, Kind::Wires)));
        let has_wires_field = wires_fields.clone().count() > 0;
        let fill_wires = wires_fields.map(|field| {
            let (name, ty) = (&field.name, field.as_trait("IsWires", runtime));
            field.if_present(quote!(self.#name = #ty::filled(#wires);))
        });
        let hold = if timers.count() == 0 { quote!(()) } else { quote!(#runtime::Due) };

        let bounds = self.glue_bounds(runtime);
        let (parameters, arguments, where_clause) = bounds.split_for_impl();
        let ports = ports::expand(visibility, name, generics, ports, runtime);
        let (glue, unlisted) = (glue_attributes(), runtime.unlisted());
        let needs_external = self.needs_external();
        let [show_events, reset_facilities, facilities] = match self.style {
            Style::Atomic => Default::default(),
            Style::Process => [
                quote!(self.0.show_events(#view);),
                quote!(self.0.reset_statistics();),
                quote!(#view("", "", &self.0);),
            ],
        };
        quote! {
            #ports

            #glue
            #unlisted
            impl #parameters #runtime::AtomicFields for #name #arguments #where_clause {
                type __Hold = #hold;

                #needs_external

                const HAS_WIRES_FIELD: ::core::primitive::bool = #has_wires_field;

                #[inline]
                fn __fill_wires(&mut self, #wires: &#runtime::Wires) {
                    #(#fill_wires)*
                }

                fn __state(&self, #view: &mut #runtime::FieldView<'_>) {
                    #(#show)*
                    #show_events
                }

                #[inline(always)]
                fn __streams(
                    &mut self,
                    mut #visit: impl ::core::ops::FnMut(&::core::primitive::str, &mut #runtime::RandomStream),
                ) {
                    #(#streams)*
                }

                fn __reset_statistics(&mut self) {
                    #(#reset)*
                    #reset_facilities
                }

                fn __statistics(&self, #view: &mut #runtime::StatisticView<'_>) {
                    #(#statistics)*
                    #facilities
                }

                #[inline(always)]
                fn __fire_timers(&mut self, #now: #runtime::Time) {
                    #(#fire)*
                }

                #[inline(always)]
                fn __close_timers(&mut self, #earliest: #runtime::Time) -> #runtime::Time {
                    #(#close)*
                    #earliest
                }
            }
        }
    }

    /// Without generics this holds whether or not `Atomic` is implemented, so that a missing
    /// `impl` is one error here and none where the model is used.
    pub(super) fn driver(&self, runtime: &Runtime) -> TokenStream {
        let (name, mut bounds) = (&self.name, self.generics.clone());
        let mut driver = quote!(#runtime::AtomicDriver<<Self as #runtime::AtomicFields>::__Hold>);
        if bounds.params.is_empty() {
            driver = provided(driver, name, "IsAtomic", runtime);
        } else {
            bounds.make_where_clause().predicates.push(syn::parse_quote!(Self: #runtime::Atomic));
        }
        let ((parameters, arguments, where_clause), glue) =
            (bounds.split_for_impl(), glue_attributes());
        quote! {
            #glue
            impl #parameters #runtime::Model for #name #arguments #where_clause {
                type __Driver = #driver;
            }
        }
    }

    pub(super) fn saving(&self, runtime: &Runtime) -> TokenStream {
        let bounds = ports::message_bounds(&self.generics, &self.ports, runtime);
        let mut fields = FieldsImpl::new(&bounds, runtime);
        for Field { name, declaration, kind, treatment } in &self.fields {
            match (treatment, kind) {
                (Some(Treatment::Skip), _) | (None, Kind::Wires) => {}
                (Some(Treatment::Parameter), _)
                | (None, Kind::Parameter | Kind::Setting { .. }) => {
                    fields.parameter(name, &declaration.attrs);
                }
                _ => fields.state(name, &declaration.ty, &declaration.attrs),
            }
        }
        fields.finish(&self.name)
    }

    /// A two-way port does not count: it may be used for sending alone.
    fn needs_external(&self) -> Option<TokenStream> {
        let port = self.ports.iter().find(|port| port.sends.is_none())?;
        let (model, input, conditions) = (&self.name, &port.name, conditions(&port.attributes));
        let message = format!(
            "`{model}` has the input `{input}` but no `external`, so it would lose every message; \
             add `fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx)` to \
             `impl Atomic for {model}`"
        );
        let refusal = quote_spanned!(input.span()=> ::core::panic!(#message));
        Some(quote!(#(#conditions)* const INPUTS_ARE_READ: () = #refusal;))
    }
}
