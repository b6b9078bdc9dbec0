//! Turns what an observer is told into the events that a filter keeps.

use super::event::{Event, Place};
use super::{Arrival, Filter, Kind, Outcome, Sent, Transition};
use std::collections::VecDeque;

/// A message's receivers are known only when its step ends, so events wait here until then.
#[derive(Clone, Default)]
pub(super) struct Recorder {
    pub filter: Filter,
    /// The first `in_use` are this step's, and the rest are kept for their memory.
    drafts: Vec<Draft>,
    in_use: usize,
    /// The id and the draft of each of this step's messages, in order.
    messages: Vec<(u64, usize)>,
    /// Whether one of them is kept only if it ends in the right place or the right way.
    pub has_undecided: bool,
}

#[derive(Clone, Default)]
struct Draft {
    event: Event,
    /// Whether the sender's port meets the filter.
    from_chosen: bool,
    kept: bool,
}

impl Recorder {
    pub fn new(filter: Filter) -> Self {
        Self { filter, ..Self::default() }
    }

    fn make_room(&mut self) {
        if self.in_use == self.drafts.len() {
            self.drafts.push(Draft::default());
        }
    }

    pub fn sent(&mut self, message: &Sent<'_>) {
        let admitted = self.filter.admits(message.time, Kind::Message);
        if !admitted && !self.filter.admits(message.time, Kind::Dropped) {
            return;
        }
        self.make_room();
        let draft = &mut self.drafts[self.in_use];
        draft.event.begin_message(message.time, &message.from);
        draft.from_chosen = chooses(&self.filter, draft.event.origin());
        draft.kept = admitted && draft.from_chosen;
        if draft.kept {
            draft.event.set_value(message.value);
        }
        self.has_undecided |= !draft.kept;
        self.messages.push((message.id, self.in_use));
        self.in_use += 1;
    }

    pub fn arrived(&mut self, arrival: &Arrival<'_>) {
        let Ok(found) = self.messages.binary_search_by_key(&arrival.id, |&(id, _)| id) else {
            return;
        };
        let Draft { event, from_chosen, kept } = &mut self.drafts[self.messages[found].1];
        let at = event.add_arrival(arrival);
        if !*kept
            && (arrival.outcome == Outcome::Dropped
                || self.filter.admits(arrival.time, Kind::Message))
            && (*from_chosen || chooses(&self.filter, at))
        {
            *kept = true;
            if let Some(value) = arrival.value {
                event.set_value(value);
            }
        }
    }

    pub fn transition(&mut self, transition: &Transition<'_>) {
        let kind = transition.kind.into();
        if !self.filter.admits(transition.time, kind) {
            return;
        }
        self.make_room();
        let Draft { event, kept, .. } = &mut self.drafts[self.in_use];
        event.begin(transition.time, kind, transition.path);
        if self.filter.admits_path(event.origin().path) {
            event.set_state(transition);
            *kept = true;
            self.in_use += 1;
        }
    }

    /// Whether an event may still gain an arrival. If none may, they can be taken within a step.
    pub fn has_messages(&self) -> bool {
        !self.messages.is_empty()
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Event> {
        self.drafts[..self.in_use].iter().filter(|draft| draft.kept).map(|draft| &draft.event)
    }

    /// Hands over the waiting events. The taker may swap each for one that it has done with.
    pub fn take(&mut self) -> impl Iterator<Item = &mut Event> {
        self.messages.clear();
        self.has_undecided = false;
        let drafts = self.drafts[..std::mem::take(&mut self.in_use)].iter_mut();
        drafts.filter(|draft| draft.kept).map(|draft| &mut draft.event)
    }

    /// Moves the waiting events to the end of `history`, which keeps as many as the filter says.
    pub fn append_to(&mut self, history: &mut VecDeque<Event>) {
        let most = self.filter.last.unwrap_or(usize::MAX);
        for event in self.take() {
            history.push_back(std::mem::take(event));
            if history.len() > most {
                *event = history.pop_front().unwrap_or_default();
            }
        }
    }
}

fn chooses(filter: &Filter, place: Place<'_>) -> bool {
    filter.admits_path(place.path) && filter.admits_port(place.port)
}
