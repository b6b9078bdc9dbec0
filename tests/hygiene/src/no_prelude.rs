//! Nothing is in scope, not even the standard prelude.
#![no_implicit_prelude]

/// Counts what it hears, and says 1 when its timer fires at time 1.
#[::renamed::atomic]
#[derive(::core::fmt::Debug)]
pub struct Bell {
    #[inout]
    link: u8,
    #[input]
    lines: [u8],
    /// How many messages it has received.
    #[state]
    pub heard: usize,
    #[random(key = "bell")]
    rng: ::renamed::RandomStream,
    #[timers]
    alarms: ::renamed::Timers<u8>,
}

impl ::renamed::Atomic for Bell {
    fn start(&mut self, cx: &mut ::renamed::Cx) {
        self.alarms.set(0, 1, cx);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &::renamed::Cx) {
        out.link.send(1);
    }

    fn external(&mut self, input: &mut Self::Inputs, _: &mut ::renamed::Cx) {
        self.heard += input.link.len() + input.lines.len();
    }
}

::renamed::coupled! {
    /// Every shape of child.
    #[derive(::core::fmt::Debug)]
    pub struct Tower(bells: usize) {
        #[input] rope: u8,
        /// Joined to `right`.
        pub left: Bell = Bell::new(),
        right: ::core::option::Option<::std::boxed::Box<Bell>> =
            ::core::option::Option::Some(::std::boxed::Box::new(Bell::new())),
        /// Each tells the one before.
        pub row: [Bell; bells] = |_| Bell::new(),
        named: ::renamed::Named<Bell> = [("tenor", Bell::new())],
    }
    wires {
        left.link <-> right.link;
        self.rope -> named["tenor"].lines[0];
        self.rope -> left.lines[0];
        for i in 1..bells {
            row[i].link.map(|n| n + 1) -> row[i - 1].lines[i];
        }
    }
}

::renamed::coupled! {
    /// Each variant lacks a port.
    #[derive(::core::fmt::Debug)]
    pub enum Belfry {
        #[input] rope: u8,
        #[inout] link: u8,
        /// An atomic model.
        One(Bell),
        /// A coupled model.
        Many(Tower),
    }
}
