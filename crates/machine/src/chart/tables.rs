//! Making a [`Chart`]: working out once its paths, its ways out, and every transition that can be taken.

use super::{Chart, ChartEdge, ChartState, EdgeIndex, Outlet, StateIndex, Target, Transition, faults};
use crate::error::Result;

impl Chart {
    /// Checks a chart, and works out its tables. The states and edges must be in the order that the fields describe.
    pub fn new(states: Vec<ChartState>, edges: Vec<ChartEdge>) -> Result<Self> {
        faults::check(&states, &edges)?;
        let mut chart = Self { states, edges, ..Self::default() };
        chart.paths = chart.all_states().map(|state| chart.find_path(state)).collect();
        chart.ways_out = chart.all_states().map(|state| chart.find_ways_out(state)).collect();
        chart.origins = vec![Vec::new(); chart.states.len()];
        // The ways back follow from the ways in, which have been listed once the first pass is done.
        chart.transitions = chart.find_transitions()?;
        chart.origins = chart.all_states().map(|state| chart.find_origins(state)).collect();
        chart.transitions = chart.find_transitions()?;
        chart.usual_count = chart.transitions.len();
        let first_from = |state| chart.transitions.partition_point(|it| it.from < state);
        chart.first_transitions = chart.all_states().map(first_from).collect();
        chart.add_unusual_ways_back();
        Ok(chart)
    }

    /// Lists the ways back that only an edit or a test can bring about: those to a state that has no edge to the back
    /// edge's owner. A chart so large that these would pass the limit lists none, and its creatures forget such a way
    /// back.
    fn add_unusual_ways_back(&mut self) {
        let usual_origins = std::mem::take(&mut self.origins);
        let outside = |owner: StateIndex| {
            let all = self.innermost_states().filter(|&state| !self.is_within(state, owner));
            if self.has_a_back_edge(owner) { all.collect() } else { Vec::new() }
        };
        self.origins = self.all_states().map(outside).collect();
        let Ok(mut unusual) = self.find_transitions() else {
            self.origins = usual_origins;
            return;
        };
        unusual.retain(|transition| self.transitions.binary_search(transition).is_err());
        self.transitions.append(&mut unusual);
    }

    fn has_a_back_edge(&self, owner: StateIndex) -> bool {
        self.edges_of(Some(owner)).any(|edge| self.edge(edge).to == Target::Back)
    }

    fn find_path(&self, state: StateIndex) -> Vec<StateIndex> {
        let mut path: Vec<_> = std::iter::successors(Some(state), |&inner| self.state(inner).parent).collect();
        path.reverse();
        path
    }

    /// An innermost state's edges, in the order checked: those from any state, and then each active state's from the
    /// outside in. An outermost final state has only its own. An inward edge is skipped while its target is active.
    fn find_ways_out(&self, state: StateIndex) -> Vec<Outlet> {
        let mut owners = vec![None];
        for &level in self.path_to(state) {
            if self.state(level).is_final && self.depth(level) == 0 {
                owners.clear();
            }
            owners.push(Some(level));
        }
        let is_skipped = |edge: EdgeIndex| match self.edge(edge).to {
            Target::State(target) => self.is_inward(edge) && self.is_within(state, target),
            Target::Back => false,
        };
        let edges = owners.into_iter().flat_map(|owner| self.edges_of(owner));
        let edges = edges.filter(|&edge| !self.state(state).is_parent() && !is_skipped(edge));
        edges.map(|edge| Outlet { edge, owner: self.edge(edge).owner.unwrap_or(state) }).collect()
    }

    fn find_transitions(&self) -> Result<Vec<Transition>> {
        let landings: Vec<_> = self.all_edges().map(|edge| self.landings(self.edge(edge))).collect();
        let mut transitions = Vec::new();
        for from in self.all_states() {
            for &Outlet { edge, .. } in self.ways_out(from) {
                transitions.extend(landings[edge.index()].iter().map(|&to| Transition { from, edge, to }));
            }
            faults::check_transitions(transitions.len())?;
        }
        transitions.sort_unstable();
        Ok(transitions)
    }

    /// Every innermost state that an edge could lead to.
    fn landings(&self, edge: &ChartEdge) -> Vec<StateIndex> {
        let Target::State(target) = edge.to else {
            return edge.owner.map(|owner| self.origins[owner.index()].clone()).unwrap_or_default();
        };
        let goes_on = |pair: &[StateIndex]| self.state(pair[0]).remembers || self.state(pair[0]).first == Some(pair[1]);
        let is_reached = |&state: &StateIndex| {
            self.is_within(state, target) && self.path_to(state)[self.depth(target)..].windows(2).all(goes_on)
        };
        self.innermost_states().filter(is_reached).collect()
    }

    fn find_origins(&self, owner: StateIndex) -> Vec<StateIndex> {
        if !self.has_a_back_edge(owner) {
            return Vec::new();
        }
        // Coming to it by a parent's memory sets no way back.
        let is_a_way_in = |it: &&Transition| match self.edge(it.edge).to {
            Target::State(target) => {
                self.is_within(it.to, owner) && (self.is_within(target, owner) || self.is_a_first_child(owner))
            }
            Target::Back => false,
        };
        let ways_in = self.transitions.iter().filter(is_a_way_in);
        let mut origins: Vec<_> = ways_in.map(|it| it.from).filter(|&from| !self.is_within(from, owner)).collect();
        origins.dedup();
        origins
    }

    fn is_a_first_child(&self, state: StateIndex) -> bool {
        self.state(state).parent.is_some_and(|parent| self.state(parent).first == Some(state))
    }
}
