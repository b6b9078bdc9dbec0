//! A trait of ports, which every model that has those ports implements.

use super::Family;
use crate::names::{Runtime, name_hash, text};
use crate::ports::Side;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse_quote;

pub(super) fn expand(family: &Family, runtime: &Runtime) -> TokenStream {
    let Family { attributes, visibility, name, generics, ports, .. } = family;
    let [inputs, outputs] = [Side::Inputs, Side::Outputs].map(|side| {
        let bounds = ports.iter().filter_map(|port| {
            let (message, container, hash) =
                (side.message(port)?, side.container(port), name_hash(&port.name));
            Some(quote!(#runtime::NamedPort<#hash, #runtime::#container<#message>>))
        });
        quote!(#runtime::PortSet #(+ #bounds)*)
    });
    let bounds = quote!(#runtime::Model + #runtime::Ports<Inputs: #inputs, Outputs: #outputs>);
    let mut widened = generics.clone();
    widened.params.push(parse_quote!(AnyModel: #bounds));
    let (parameters, _, where_clause) = widened.split_for_impl();
    let arguments = generics.split_for_impl().1;

    let message = format!("`{{Self}}` is not a model with the ports of `{}`", text(name));
    let needs = format!("it needs {}", listed(family)).replace('{', "{{").replace('}', "}}");
    let documented = attributes.iter().any(|attribute| attribute.path().is_ident("doc"));
    let doc = documented
        .then(|| format!("\n\nEvery model with these ports has this trait: {}.", listed(family)))
        .into_iter();
    quote! {
        #(#attributes)*
        #(#[doc = #doc])*
        #[diagnostic::on_unimplemented(message = #message, label = "a port is missing or has another type", note = #needs)]
        #[allow(unused_qualifications)]
        #visibility trait #name #generics: #bounds #where_clause {}

        #[diagnostic::do_not_recommend]
        #[allow(unused_qualifications)]
        impl #parameters #name #arguments for AnyModel #where_clause {}
    }
}

/// As in "the input `jobs: Job`, the output `done: [Job]`".
fn listed(family: &Family) -> String {
    let ports = family.ports.iter().flat_map(|port| {
        [(Side::Inputs, "input"), (Side::Outputs, "output")].into_iter().filter_map(
            move |(side, role)| {
                let message = side.message(port)?.to_token_stream().to_string();
                let message = if port.is_array { format!("[{message}]") } else { message };
                Some(format!("the {role} `{}: {message}`", text(&port.name)))
            },
        )
    });
    Vec::from_iter(ports).join(", ")
}
