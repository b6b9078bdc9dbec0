//! `#[derive(SaveFields)]`

use crate::attributes::Role;
use crate::diagnostics::Errors;
use crate::generics::bounded;
use crate::names::{Runtime, glue_attributes, local, text};
use crate::saving::{Treatment, compare, take_treatment};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Fields, ItemStruct};

pub fn expand(input: TokenStream) -> TokenStream {
    let (mut errors, runtime) = (Errors::default(), Runtime::find());
    let item = syn::parse2::<ItemStruct>(input).ok();
    let Some(mut item) = item.filter(|item| matches!(item.fields, Fields::Named(_))) else {
        let message = "`SaveFields` is derived for a struct with named fields; for another type, \
                       implement `save::SaveFields` by hand";
        return syn::Error::new(proc_macro2::Span::call_site(), message).to_compile_error();
    };
    let [saver, restorer] = ["saver", "restorer"].map(local);
    let (mut saving, mut restoring, mut state_types) = (Vec::new(), Vec::new(), Vec::new());
    for field in &mut item.fields {
        let Some(name) = &field.ident else { continue };
        let mut usual = Treatment::Parameter;
        for attribute in field.attrs.extract_if(.., |attribute| attribute.path().is_ident("state"))
        {
            Role { name: "state", attribute }.options(&[], &mut errors, |_, _| Ok(()));
            usual = Treatment::State;
        }
        match take_treatment(&mut field.attrs, &mut errors).unwrap_or(usual) {
            Treatment::Skip => {}
            Treatment::Parameter => saving.push(compare(name, &runtime)),
            Treatment::State => {
                let (text, probe) = (text(name), quote!(#runtime::StateProbe::new(&self.#name)));
                saving.push(quote!(#saver.__state(#text, &self.#name, #probe.describe());));
                restoring.push(quote!(#restorer.state(#text, &mut self.#name);));
                state_types.push(&field.ty);
            }
        }
    }
    let bounds = bounded(&item.generics, state_types, &quote!(#runtime::SaveFields));
    let (parameters, arguments, where_clause) = bounds.split_for_impl();
    let (name, glue) = (&item.ident, glue_attributes());
    quote! {
        #errors
        #runtime::if_saving! {
            #glue
            impl #parameters #runtime::SaveFields for #name #arguments #where_clause {
                fn save(&self, #saver: &mut #runtime::Saver) {
                    #(#saving)*
                }

                fn restore(&mut self, #restorer: &mut #runtime::Restorer<'_>) {
                    #(#restoring)*
                }
            }
        }
    }
}
