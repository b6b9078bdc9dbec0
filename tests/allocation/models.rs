//! Small models that allocate nothing of their own.

use devs_runtime::prelude::*;

#[atomic]
pub struct Ear<T> {
    #[input]
    pub input: T,
    #[state]
    pub heard: usize,
}

impl<T: Message> Atomic for Ear<T> {
    fn external(&mut self, input: &mut Self::Inputs, _: &mut Cx) {
        self.heard += input.input.drain().count();
    }
}

/// Passes on its tokens one at a time, each after a delay.
#[atomic]
pub struct Stage {
    #[input]
    pub input: u64,
    #[output]
    pub output: u64,
    delay: Dist,
    tokens: usize,
    #[state]
    pub passed: usize,
    #[random]
    rng: RandomStream,
}

impl Atomic for Stage {
    fn start(&mut self, cx: &mut Cx) {
        if self.tokens > 0 && cx.is_passive() {
            cx.hold(self.delay.sample(&mut self.rng));
        }
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.output.send(0);
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.tokens -= 1;
        self.passed += 1;
        self.start(cx);
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.tokens += input.input.len();
        self.start(cx);
    }
}

/// Each timer that fires sets itself again, replaces a second one and cancels a third.
#[atomic]
pub struct Juggler {
    balls: u32,
    #[timers]
    timers: Timers<u32>,
    #[state]
    pub fired: usize,
    #[random]
    rng: RandomStream,
}

impl Atomic for Juggler {
    fn start(&mut self, cx: &mut Cx) {
        for ball in 0..self.balls {
            self.timers.set(ball, self.rng.random_range(0.5..1.5), cx);
        }
    }

    fn internal(&mut self, cx: &mut Cx) {
        while let Some(ball) = self.timers.pop_due() {
            self.fired += 1;
            self.timers.set(ball, self.rng.random_range(0.5..1.5), cx);
            self.timers.set(self.balls + ball, 1e6, cx);
            self.timers.cancel(&(self.balls + (ball + 1) % self.balls));
        }
    }
}

/// Sends two messages on one port in each unit of time.
#[atomic]
pub struct Twins {
    #[output]
    pub output: u64,
    first_at: f64,
}

impl Atomic for Twins {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(self.first_at);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.output.extend([1, 2]);
    }

    fn internal(&mut self, cx: &mut Cx) {
        cx.hold(1);
    }
}
