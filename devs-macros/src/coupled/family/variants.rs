//! An enum of models, and its glue.

use super::{Family, Variant};
use crate::generics::{checked, without_self};
use crate::names::{Runtime, glue_attributes, local, name_hash, text};
use crate::ports::{self, Port, Side};
use crate::saving::FieldsImpl;
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

struct Expansion<'a> {
    family: &'a Family,
    runtime: &'a Runtime,
}

pub(super) fn expand(family: &Family, has_errors: bool, runtime: &Runtime) -> TokenStream {
    let Family { attributes, visibility, name, generics, variants, .. } = family;
    let declared = variants
        .iter()
        .map(|Variant { attributes, name, model }| quote!(#(#attributes)* #name(#model)));
    let where_clause = &generics.where_clause;
    // Any output may be required, since a variant can make it so.
    let ports =
        Vec::from_iter(family.ports.iter().map(|port| Port { required: true, ..port.clone() }));
    let ports = ports::expand(visibility, name, generics, &ports, runtime);
    let expansion = Expansion { family, runtime };
    // After a mistake, a port may seem to be in no variant only because that variant was left out.
    let checks = (!has_errors).then(|| expansion.checks());
    let (glue, saving) = (expansion.glue(checks), expansion.saving());
    quote! {
        #(#attributes)*
        #[allow(clippy::large_enum_variant)]
        #visibility enum #name #generics #where_clause { #(#declared,)* }

        #ports #glue #saving
    }
}

impl Expansion<'_> {
    fn model(&self, variant: &Variant) -> TokenStream {
        let Family { name, generics, .. } = self.family;
        checked(&without_self(&variant.model, name, generics), "IsVariant", generics, self.runtime)
    }

    /// Each port on one side, with its type.
    fn ports(&self, side: Side) -> impl Iterator<Item = (&Port, TokenStream)> {
        let (Family { name, generics, ports, .. }, runtime) = (self.family, self.runtime);
        ports.iter().filter_map(move |port| {
            let message = without_self(side.message(port)?, name, generics);
            let (container, message) =
                (side.container(port), checked(&message, "IsMessage", generics, runtime));
            Some((port, quote!(#runtime::#container<#message>)))
        })
    }

    /// The type whose items tell whether a variant has a port of type `ty`.
    fn lookup(&self, variant: &Variant, side: Side, port: &Port, ty: &TokenStream) -> TokenStream {
        let (runtime, model, hash) = (self.runtime, self.model(variant), name_hash(&port.name));
        let side = if side == Side::Inputs { quote!(Inputs) } else { quote!(Outputs) };
        quote!(#runtime::Lookup::<<#model as #runtime::Ports>::#side, #hash, #ty>)
    }

    fn swap(&self, variant: &Variant, side: Side) -> TokenStream {
        let (runtime, [own, theirs, step]) = (self.runtime, ["own", "theirs", "step"].map(local));
        let swaps = self.ports(side).map(|(port, ty)| {
            let (Port { name, required, .. }, lookup) =
                (port, self.lookup(variant, side, port, &ty));
            quote!(#runtime::swap_ports(&mut #own.#name, #required, #lookup::find(#theirs), #step);)
        });
        quote!(#[cfg_attr(not(debug_assertions), inline(always))] |#own, #theirs, #step| { #(#swaps)* })
    }

    fn shared_ports(&self, variant: &Variant) -> TokenStream {
        let runtime = self.runtime;
        let ports = [Side::Inputs, Side::Outputs].into_iter().flat_map(|side| {
            self.ports(side).map(move |(port, ty)| {
                let (name, lookup) = (text(&port.name), self.lookup(variant, side, port, &ty));
                let (is_input, is_required) = (side == Side::Inputs, side == Side::Outputs && port.required);
                quote!(#runtime::SharedPort {
                    name: #name, is_input: #is_input, is_required: #is_required, is_present: #lookup::IS_PRESENT,
                })
            })
        });
        quote!(const { &[#(#ports),*] })
    }

    /// Code that never runs. Each check waits for the one before, so that a mistake is reported once.
    fn checks(&self) -> TokenStream {
        let (runtime, [so_far, subject]) = (self.runtime, ["so_far", "subject"].map(local));
        let mut checks = quote!(let #so_far = #runtime::Lacking;);
        for side in [Side::Inputs, Side::Outputs] {
            for (port, ty) in self.ports(side) {
                let span = port.name.span();
                let at_port = runtime.at(span);
                for variant in &self.family.variants {
                    let (lookup, model) =
                        (self.lookup(variant, side, port, &quote!(_)), self.model(variant));
                    checks.extend(quote!(let #subject = #runtime::TypeOf::value(&#so_far).gate(#lookup::port_type());));
                    checks.extend(quote_spanned! {span=>
                        let #so_far = <_ as #at_port::Fits<#ty, #model, _>>::check({ #subject }, &#so_far);
                    });
                }
                checks.extend(quote_spanned!(span=> let #so_far = <_ as #at_port::InSomeVariant>::check({ #so_far });));
            }
        }
        quote!(let _ = || { #checks };)
    }

    fn glue(&self, checks: Option<TokenStream>) -> TokenStream {
        let (Family { name, generics, ports, variants, .. }, runtime) = (self.family, self.runtime);
        let bounds = ports::message_bounds(generics, ports, runtime);
        let (parameters, arguments, where_clause) = bounds.split_for_impl();
        let names: Vec<&Ident> = variants.iter().map(|variant| &variant.name).collect();
        let texts = names.iter().map(|name| text(name));
        let models: Vec<_> = variants.iter().map(|variant| self.model(variant)).collect();
        let driver_types: Vec<_> =
            models.iter().map(|model| quote!(<#model as #runtime::Model>::__Driver)).collect();
        let calls: Vec<_> = (driver_types.iter().zip(&models))
            .map(|(driver, model)| quote!(<#driver as #runtime::Driver<#model>>))
            .collect();
        let [swap_inputs, swap_outputs] = [Side::Inputs, Side::Outputs]
            .map(|side| variants.iter().map(move |variant| self.swap(variant, side)));
        let shared_ports = variants.iter().map(|variant| self.shared_ports(variant));
        let [model, driver, drivers, action, next, path, visitor] =
            ["model", "driver", "drivers", "action", "next", "path", "visitor"].map(local);
        let glue = glue_attributes();
        quote! {
            const _: () = {
                #[allow(unused_imports)]
                use #runtime::{OrAbsent as _, OrLacking as _};

                #[allow(missing_docs, missing_debug_implementations, non_camel_case_types, private_interfaces)]
                #[allow(unnameable_types, unused_qualifications, clippy::all, clippy::pedantic)]
                pub enum __Drivers #parameters #where_clause {
                    #(#names(#driver_types),)*
                }

                #glue
                impl #parameters #runtime::Model for #name #arguments #where_clause {
                    type __Driver = #runtime::VariantDriver<Self>;
                }

                #glue
                impl #parameters #runtime::Variants for #name #arguments #where_clause {
                    type Drivers = __Drivers #arguments;

                    #[inline]
                    fn __drivers(&self) -> Self::Drivers {
                        #checks
                        match *self {
                            #(Self::#names(ref #model) => __Drivers::#names(#calls::new(#model)),)*
                        }
                    }

                    #[inline]
                    fn __chosen(&self) -> #runtime::Chosen<'_> {
                        match *self {
                            #(Self::#names(ref #model) => #runtime::Chosen {
                                variant: #texts,
                                model: ::core::convert::identity::<&#models>(#model),
                                ports: #shared_ports,
                            },)*
                        }
                    }

                    #[cfg_attr(not(debug_assertions), inline(always))]
                    fn __act<__O: #runtime::Observer>(
                        &mut self,
                        #drivers: &mut Self::Drivers,
                        #action: #runtime::Action<'_, Self, __O>,
                    ) -> #runtime::Due {
                        match (self, #drivers) {
                            #((Self::#names(#model), __Drivers::#names(#driver)) => {
                                #action.on::<#models>(#model, #driver, #swap_inputs, #swap_outputs)
                            })*
                            _ => #runtime::variant_changed(),
                        }
                    }

                    fn __walk(
                        &self,
                        #drivers: &Self::Drivers,
                        #next: #runtime::Due,
                        #path: &#runtime::Path<'_>,
                        #visitor: &mut dyn #runtime::Visitor,
                    ) {
                        match (self, #drivers) {
                            #((Self::#names(#model), __Drivers::#names(#driver)) => {
                                #calls::walk(#driver, #model, #next, #path, #visitor)
                            })*
                            _ => #runtime::variant_changed(),
                        }
                    }

                    fn __reset_statistics(&mut self) {
                        match *self {
                            #(Self::#names(ref mut #model) => #calls::reset_statistics(#model),)*
                        }
                    }
                }
            };
        }
    }

    fn saving(&self) -> TokenStream {
        let Family { name, generics, ports, variants, .. } = self.family;
        let bounds = ports::message_bounds(generics, ports, self.runtime);
        let mut fields = FieldsImpl::new(&bounds, self.runtime);
        for variant in variants {
            fields.variant(&variant.name, &variant.model);
        }
        fields.finish(name)
    }
}
