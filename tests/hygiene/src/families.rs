//! A harness for other crates' models.

use renamed::prelude::*;

coupled! {
    /// Takes letters in and lets them out.
    pub trait Queueing {
        #[input] input: char,
        #[output] output: char,
    }
}

coupled! {
    /// Sends its subject the letters `a` and `b` at time 1.
    #[allow(missing_debug_implementations)]
    pub struct Bench<S: Queueing>(subject: S) {
        #[output] served: char,
        source: [SingleFire<char>; 2] = |i| SingleFire::new(['a', 'b'][i], 1),
        subject: S = subject,
    }
    wires {
        source[_].output -> subject.input;
        subject.output -> self.served;
    }
}
