//! The code that follows each message along its wires, and with it the compiler's checks.
//!
//! Punctuation around a port carries that port's span, so that a failed check points at it alone.
//! Names carry the span of the dot before it, or an editor would list them as its definitions.
//! An empty `::<>` ends each path on the port's span again.
//! Each check is made to wait for the one before (`gate`), so that a mistake is reported once.

use super::{Expansion, addressing};
use crate::coupled::routes::{Route, Source};
use crate::coupled::wire::{End, Wire};
use crate::generics::is_parameter;
use crate::names::{local, name_hash, text};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Stmt;
use syn::spanned::Spanned;

fn inline() -> TokenStream {
    quote!(#[cfg_attr(not(debug_assertions), inline(always))])
}

impl Expansion<'_> {
    pub(super) fn routing(&self) -> TokenStream {
        let runtime = self.runtime;
        let [children, child, receivers, own_outputs, ports, path, step, sender, mail] = [
            "children",
            "child",
            "receivers",
            "own_outputs",
            "ports",
            "path",
            "step",
            "sender",
            "mail",
        ]
        .map(local);
        let (inline, inboxes) = (inline(), local("inboxes"));
        let arms = self.model.children.iter().enumerate().map(|(number, child)| {
            let (name, text, routes) =
                (&child.name, text(&child.name), self.routes_from(&child.name));
            let inbox = self.inbox(name);
            let tables = self.sources_of(name).flat_map(Source::tables);
            quote! {
                #number => #runtime::Child::collect(
                    &mut #children.#name, &mut self.#name, #inbox,
                    #runtime::CollectMode {
                        solo: #inboxes.__solo,
                        plain: true #(&& self.__wiring.tables[#tables].is_plain())*,
                    },
                    &#path.child(&#text), #step,
                    #inline |#sender, #path, #ports, #mail, #step| { #routes },
                ),
            }
        });
        let forwards = self.routes_from(&Ident::new("self", Span::call_site()));
        // A `filter` or a `map` may name what the block declares.
        let items = self
            .model
            .block
            .statements
            .iter()
            .filter(|statement| matches!(statement, Stmt::Item(_)));
        let items = quote!(#(#items)*);
        // Every mention of a child is a use of its field, for an editor to follow and rename.
        let ends = self.routes.wires.iter().flat_map(|(_, wire)| [&wire.from, &wire.to]);
        let mentions = ends.filter(|end| !end.is_own()).map(|end| &end.owner);
        quote! {
            #inline
            fn __collect<__O: #runtime::Observer>(
                &mut self,
                #children: &mut Self::Children,
                #inboxes: &mut Self::Inboxes<'_>,
                #child: ::core::primitive::usize,
                #receivers: &mut <Self::ChildScheduler as #runtime::ChildScheduler>::Receivers,
                #own_outputs: &mut Self::Outputs,
                #path: &#runtime::Path<'_>,
                #step: &mut #runtime::Step<__O>,
            ) -> #runtime::Collected {
                #items
                match #child {
                    #(#arms)*
                    _ => #runtime::Collected::Done,
                }
            }

            #inline
            fn __forward<__O: #runtime::Observer>(
                &mut self,
                #children: &mut Self::Children,
                #receivers: &mut <Self::ChildScheduler as #runtime::ChildScheduler>::Receivers,
                #ports: &mut Self::Inputs,
                #path: &#runtime::Path<'_>,
                #step: &mut #runtime::Step<__O>,
            ) {
                #items
                #(let _ = &self.#mentions;)*
                let (#sender, mut #inboxes) = (#runtime::Sender::OWN, <Self as #runtime::Coupled>::__no_inboxes());
                #forwards
            }
        }
    }

    pub(super) fn sources_of(&self, owner: &Ident) -> impl Iterator<Item = &Source<'_>> {
        self.routes.sources.iter().filter(move |source| source.end().owner == *owner)
    }

    fn routes_from(&self, owner: &Ident) -> TokenStream {
        self.sources_of(owner).map(|source| self.source(source)).collect()
    }

    /// The ports of a generic child are known by their names alone.
    fn has_port_fields(&self, end: &End) -> bool {
        self.child(&end.owner)
            .is_none_or(|(_, child)| !is_parameter(&child.model, &self.model.generics))
    }

    /// `&mut ports.port`, through the given checks.
    fn port(&self, ports: &Ident, end: &End, checks: &[&str]) -> TokenStream {
        let (port, span) = (&end.port, end.port.span());
        let (runtime, method) = (self.runtime.at(end.dot), Ident::new("check", end.dot));
        // The macro has checked the model's own ports.
        let checks = checks.iter().filter(|_| !end.is_own());
        let field = match self.has_port_fields(end) {
            true => quote_spanned!(span=> &mut #ports.#port),
            false => {
                let (hash, check) = (name_hash(port), Ident::new("PortInBounds", end.dot));
                quote_spanned!(span=> <_ as #runtime::#check<#hash, _>>::#method::<>(&mut **{ &mut *#ports }))
            }
        };
        checks.fold(field, |port, check| {
            let check = Ident::new(check, end.dot);
            quote_spanned!(span=> <_ as #runtime::#check>::#method::<>(#port))
        })
    }

    fn source(&self, source: &Source<'_>) -> TokenStream {
        let (runtime, end, inline) = (self.runtime, source.end(), inline());
        let [ports, sender, path, step, index, message, parcel, copies] =
            ["ports", "sender", "path", "step", "index", "message", "parcel", "copies"].map(local);
        let (mail, check_taken) = (local("mail"), self.check_taken(source));
        let prefetch_upcoming =
            source.routes.iter().filter(|_| end.member.is_some()).filter_map(|route| {
                let (table, inward) = (route.table?, route.legs[0].to().owner == end.owner);
                Some(quote!(self.__wiring.tables[#table].prefetch_upcoming(#sender, #mail, #inward);))
            });
        let joints = source.legs().filter(|leg| leg.wire.two_way).map(|leg| self.joint(leg.wire));
        let mentions =
            source.legs().skip(1).filter(|_| self.has_port_fields(end)).map(|leg| &leg.from().port);
        let (port, name) = (self.port(&ports, end, &["CanSend", shape(end)]), text(&end.port));

        let targets: Vec<_> =
            (0..source.routes.len()).map(|route| local(format_args!("to{route}"))).collect();
        let (mut prepare, mut deliver, mut unmapped) = (Vec::new(), Vec::new(), Vec::new());
        for (route, targets) in source.routes.iter().zip(&targets) {
            prepare.push(self.find_targets(route, targets));
            // Maps run first, while the message can still be lent.
            let parcel = if let Some(map) = &route.legs[0].wire.map {
                let mapped = format_ident!("{targets}_parcel");
                let call = quote!(#runtime::Parcel::mapped(&#message, #targets.is_empty(), #map));
                let call = self.in_adapter(route.legs[0].wire, &call);
                prepare.push(quote!(let mut #mapped = #call;));
                mapped
            } else {
                unmapped.push(targets);
                parcel.clone()
            };
            deliver.push(self.deliver(route, targets, &parcel));
        }
        let [sending, required] = ["sending", "required"].map(local);
        let is_required = (check_taken.is_some()
            || source.legs().any(|leg| self.chooses_members(leg.wire)))
        .then(|| quote!(let #required = #runtime::Port::required(&*#sending);));
        quote! {{
            let #ports = &mut *#ports;
            #(let #ports = #joints.gate(#ports);)*
            #(let _ = &#ports.#mentions;)*
            let #sending = #port;
            #is_required
            #runtime::route(#sending, #name, #sender, #path, #step, #inline |#index, #message, #step| {
                #(#prepare)*
                let mut #parcel = #runtime::Parcel::new(0 #(+ #unmapped.may_take(&#message) as ::core::primitive::usize)*, #message);
                let mut #copies = 0;
                #(#deliver)*
                #check_taken
                #copies
            });
            #(#prefetch_upcoming)*
        }}
    }

    /// What receives at the end of a route.
    fn receiver(&self, route: &Route<'_>) -> TokenStream {
        let (runtime, leg) = (self.runtime, route.legs[0]);
        let [children, own_outputs, mail] = ["children", "own_outputs", "mail"].map(local);
        let mail = match &leg.to().owner {
            _ if leg.to().is_own() => quote!(&mut #runtime::Own(&mut *#own_outputs)),
            owner if *owner == leg.from().owner => quote!(&mut *#mail),
            owner => {
                let inbox = self.inbox(owner);
                quote!(#runtime::Child::mail(&mut #children.#owner, #inbox))
            }
        };
        self.own_ports_or(leg.wire, mail)
    }

    fn find_targets(&self, route: &Route<'_>, targets: &Ident) -> TokenStream {
        let (runtime, receiver, wire) = (self.runtime, self.receiver(route), route.legs[0].wire);
        let (sender, index) = (local("sender"), addressing::listed_index(wire));
        let chooses = self.chooses_members(wire);
        let wires = match route.table {
            Some(table) => quote!(self.__wiring.tables[#table].receivers(#sender, #index)),
            None if chooses => quote!(#runtime::Everyone::ONE),
            None => quote!(#runtime::Everyone::of(#receiver)),
        };
        let wires = self.filtered(wire, wires);
        let found = if chooses { self.chosen(wire, &wires, &receiver) } else { wires };
        quote!(let #targets = #found;)
    }

    fn deliver(&self, route: &Route<'_>, targets: &Ident, parcel: &Ident) -> TokenStream {
        let (runtime, leg, inline) = (self.runtime, route.legs[0], inline());
        let [ports, port_checked, checked, subject, step, index, at, receivers] =
            ["ports", "port", "checked", "subject", "step", "index", "at", "receivers"].map(local);
        let (receiver, port) =
            (self.receiver(route), self.port(&ports, leg.to(), &["CanReceive", shape(leg.to())]));
        let ([path, copies], source) = (["path", "copies"].map(local), text(&leg.from().port));
        let mentions = route
            .legs
            .iter()
            .skip(1)
            .filter(|leg| self.has_port_fields(leg.to()))
            .map(|leg| &leg.to().port);
        let (check, blamed) = match &leg.wire.map {
            Some(map) => ("MapsTo", [map.span(); 2]),
            None => ("SameMessage", [leg.to().port.span(), leg.to().dot]),
        };
        let hop = addressing::hop(leg.wire);
        let complete = self.type_check(check, "deliver", blamed, &quote!(, #step));
        let note = self
            .child(&leg.to().owner)
            .map(|(number, _)| quote!(#runtime::NoteReceivers::note(#receivers, #number);));
        quote! {
            #copies += #targets.deliver(#receiver, #inline |#at, #ports| {
                let #ports = #runtime::TypeOf::value(&#index).gate(#ports);
                #(let _ = &#ports.#mentions;)*
                let #port_checked = #port;
                let #checked = #runtime::TypeOf::value(&*#port_checked);
                let #subject = #runtime::Delivery::new(&mut #parcel, #port_checked, #hop, (#path, #source));
                #complete;
            });
            #note
        }
    }

    /// Checks a `<->` as a whole. Both directions repeat this, and equal errors print once.
    fn joint(&self, wire: &Wire) -> TokenStream {
        let (runtime, [checked, subject]) = (self.runtime, ["checked", "subject"].map(local));
        let ends = [("a", &wire.from), ("b", &wire.to)].map(|(side, end)| {
            (end, ["takes", "sends"].map(|role| local(format_args!("{side}_{role}"))))
        });
        let (mut parameters, mut body) = (Vec::new(), Vec::new());
        for (end, [takes, sends]) in &ends {
            let (taking, sending) = match self.child(&end.owner) {
                Some((_, child)) => {
                    let model = self.checked_model_of(child);
                    (quote!(#runtime::InputsOf<#model>), quote!(#runtime::OutputsOf<#model>))
                }
                None => (quote!(Self::Outputs), quote!(Self::Inputs)),
            };
            parameters.push(quote!(#takes: &mut #taking, #sends: &mut #sending));
            for ports in [takes, sends] {
                let port = self.port(ports, end, &["TwoWay", shape(end)]);
                body.push(quote! {
                    let #ports = #checked.gate(#ports);
                    let #ports = #port;
                    let #checked = #runtime::TypeOf::value(&*#ports);
                });
            }
        }
        for ((_, [_, sends]), (end, [takes, _])) in ends.iter().zip(ends.iter().rev()) {
            let check = self.type_check("Joins", "check", [end.port.span(), end.dot], &quote!());
            body.push(quote! {
                let #subject = #runtime::Direction::new(#sends, #takes);
                let #checked = #runtime::TypeOf::value(&#check);
            });
        }
        quote! {
            #runtime::TypeOf::result(|#(#parameters),*| {
                let #checked = #runtime::TypeOf::value(&());
                #(#body)*
                #checked
            })
        }
    }

    /// Hands the local `subject` to a trait that compares two message types, once the local
    /// `checked` is known.
    fn type_check(
        &self,
        check: &str,
        method: &str,
        [blamed, beside]: [Span; 2],
        more: &TokenStream,
    ) -> TokenStream {
        let ([checked, subject], runtime) =
            (["checked", "subject"].map(local), self.runtime.at(beside));
        let [check, method, gate] = [check, method, "gate"].map(|name| Ident::new(name, beside));
        quote_spanned!(blamed=> <_ as #runtime::#check<_>>::#method::<>({ #checked.#gate(#subject) } #more))
    }
}

fn shape(end: &End) -> &'static str {
    if end.index.is_some() { "PortArray" } else { "SinglePort" }
}
