//! A machine's shape, with none of its code: states, parents and edges, and all that follows from those alone.

macro_rules! index {
    ($name:ident, $about:literal) => {
        #[doc = $about]
        #[derive(
            Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
        )]
        pub struct $name(pub u16);

        impl $name {
            /// The index of this place in the list.
            #[inline]
            pub fn new(index: usize) -> Self {
                Self(index as u16)
            }

            /// The place in the list, counted from 0.
            #[inline]
            pub fn index(self) -> usize {
                self.0.into()
            }
        }
    };
}

index!(StateIndex, "A state's place in [`Chart::states`].");
index!(EdgeIndex, "An edge's place in [`Chart::edges`].");
index!(TransitionIndex, "A transition's place in [`Chart::transitions`].");

/// One state.
#[derive(Clone, Debug, Default)]
pub struct ChartState {
    /// No other state of the chart has the same name.
    pub name: &'static str,
    /// One line on what a creature does here.
    pub about: &'static str,
    /// Its red, green and blue in a diagram.
    pub colour: [u8; 3],
    /// The state that it lies directly within.
    pub parent: Option<StateIndex>,
    /// The child that entering it goes on into.
    pub first: Option<StateIndex>,
    /// Whether entering it goes into the child that was last active, once there is one, in place of `first`.
    pub remembers: bool,
    /// Whether it ends its parent's work. If it is outermost, the edges from any state do not apply to it.
    pub is_final: bool,
    /// The names of the messages that must wait while it is active.
    pub defers: Vec<&'static str>,
    /// A creature may stand in it for ever, and is not stuck.
    pub is_patient: bool,
    /// A creature that stays for more seconds than this is stuck, even if it moves.
    pub at_most: Option<f32>,
    /// Where a diagram draws its middle, if it has been given a place.
    pub at: Option<glam::Vec2>,
}

impl ChartState {
    /// Whether other states lie within it.
    #[inline]
    pub fn is_parent(&self) -> bool {
        self.first.is_some()
    }
}

/// One edge, as it is written.
#[derive(Clone, Copy, Debug)]
pub struct ChartEdge {
    /// The state that the edge is written in. With none, it applies from any state.
    pub owner: Option<StateIndex>,
    /// Where the edge leads.
    pub to: Target,
    /// The edge's label in diagrams, traces and tests.
    pub reason: &'static str,
}

/// Where an edge leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// This state, and on into its children if it has any.
    State(StateIndex),
    /// The innermost state that the edge's owner was entered from.
    Back,
}

/// An edge that applies in some innermost state.
#[derive(Clone, Copy, Debug)]
pub struct Outlet {
    /// Which edge it is.
    pub edge: EdgeIndex,
    /// The state whose clock the edge goes by. For an edge from any state, that is the innermost state.
    pub owner: StateIndex,
}

/// One way of taking an edge: from one innermost state to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Transition {
    /// The innermost state that is left.
    pub from: StateIndex,
    /// The edge that is taken.
    pub edge: EdgeIndex,
    /// The innermost state that is entered.
    pub to: StateIndex,
}

/// A machine's states and edges, with tables that are worked out from them once. All of its creatures share it.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    /// The start comes first.
    pub states: Vec<ChartState>,
    /// The edges from any state come first, and the others follow in the order of their owners.
    pub edges: Vec<ChartEdge>,
    /// Every transition that can be taken. Figures are kept for each. The [usual ones](Self::usual_transitions) come
    /// first, in order.
    pub transitions: Vec<Transition>,
    pub(super) usual_count: usize,
    /// By state: where the transitions from it start in that list.
    pub(super) first_transitions: Vec<usize>,
    /// By state: the states round it, from the outside in, and then itself.
    pub(super) paths: Vec<Vec<StateIndex>>,
    /// By innermost state: its edges in the order checked.
    pub(super) ways_out: Vec<Vec<Outlet>>,
    /// By state: the innermost states that its back edges could lead to.
    pub(super) origins: Vec<Vec<StateIndex>>,
    /// By edge. It may be empty if none has a weight.
    pub(super) weighted: Vec<Option<super::choice::Weighted>>,
}

impl Chart {
    /// The state that a creature is born in.
    pub const START: StateIndex = StateIndex(0);
    /// The most parents that may lie round a state.
    pub const DEEPEST: usize = 8;

    /// The transitions that can come about from the start, with no edit and no test's meddling.
    pub fn usual_transitions(&self) -> &[Transition] {
        &self.transitions[..self.usual_count]
    }

    /// Whether a parent's work is done, for a creature in this innermost state: its active child is final.
    #[inline]
    pub fn is_done(&self, parent: StateIndex, innermost: StateIndex) -> bool {
        self.path_to(innermost).windows(2).any(|pair| pair[0] == parent && self.state(pair[1]).is_final)
    }

    /// The state with this index.
    #[inline]
    pub fn state(&self, state: StateIndex) -> &ChartState {
        &self.states[state.index()]
    }

    /// The edge with this index.
    #[inline]
    pub fn edge(&self, edge: EdgeIndex) -> &ChartEdge {
        &self.edges[edge.index()]
    }

    /// A state's parents from the outside in, and then the state itself.
    #[inline]
    pub fn path_to(&self, state: StateIndex) -> &[StateIndex] {
        &self.paths[state.index()]
    }

    /// The edges that apply in an innermost state, in the order checked.
    #[inline]
    pub fn ways_out(&self, state: StateIndex) -> &[Outlet] {
        &self.ways_out[state.index()]
    }

    /// How many parents lie round a state.
    #[inline]
    pub fn depth(&self, state: StateIndex) -> usize {
        self.path_to(state).len() - 1
    }

    /// Whether a state is `outer`, or lies within it.
    #[inline]
    pub fn is_within(&self, state: StateIndex, outer: StateIndex) -> bool {
        self.path_to(state).contains(&outer)
    }

    /// Whether an edge leads to a state within its owner. One from any state always does.
    #[inline]
    pub fn is_inward(&self, edge: EdgeIndex) -> bool {
        match *self.edge(edge) {
            ChartEdge { owner: Some(owner), to: Target::State(to), .. } => to != owner && self.is_within(to, owner),
            ChartEdge { owner, .. } => owner.is_none(),
        }
    }

    /// Whether a state, or one of its parents, makes messages of this name wait.
    #[inline]
    pub fn defers(&self, state: StateIndex, message: &str) -> bool {
        self.path_to(state).iter().any(|&level| self.state(level).defers.contains(&message))
    }

    #[inline]
    pub(super) fn may_go_back(&self, owner: StateIndex, to: StateIndex) -> bool {
        self.origins[owner.index()].contains(&to)
    }

    /// The states that a transition leaves, from the outside in.
    #[inline]
    pub fn exited_by(&self, transition: Transition) -> &[StateIndex] {
        &self.path_to(transition.from)[self.kept_by(transition)..]
    }

    /// The states that a transition enters, from the outside in.
    #[inline]
    pub fn entered_by(&self, transition: Transition) -> &[StateIndex] {
        &self.path_to(transition.to)[self.kept_by(transition)..]
    }

    /// How many states stay active through a transition: the parents that its owner and its target have in common, and
    /// for an inward edge the owner too.
    #[inline]
    fn kept_by(&self, Transition { from, edge, to }: Transition) -> usize {
        let Some(owner) = self.edge(edge).owner.filter(|_| self.depth(from) > 0) else { return 0 };
        let target = if let Target::State(target) = self.edge(edge).to { target } else { to };
        let parents = |state: StateIndex| &self.path_to(state)[..self.depth(state)];
        let in_common = parents(owner).iter().zip(parents(target)).take_while(|(one, other)| one == other).count();
        in_common + usize::from(self.is_inward(edge))
    }

    /// The state that following first children ends in.
    pub fn first_within(&self, state: StateIndex) -> StateIndex {
        self.state(state).first.map_or(state, |first| self.first_within(first))
    }

    /// Every state, in order.
    pub fn all_states(&self) -> impl Iterator<Item = StateIndex> + Clone + use<> {
        (0..self.states.len()).map(StateIndex::new)
    }

    /// The states that have no children.
    pub fn innermost_states(&self) -> impl Iterator<Item = StateIndex> {
        self.all_states().filter(|&state| !self.state(state).is_parent())
    }

    /// The states directly within a parent, or the outermost states for `None`.
    pub fn children_of(&self, parent: Option<StateIndex>) -> impl Iterator<Item = StateIndex> {
        self.all_states().filter(move |&state| self.state(state).parent == parent)
    }

    /// Every state, with each parent just before those within it.
    pub fn outline(&self) -> Vec<StateIndex> {
        let mut states: Vec<_> = self.all_states().collect();
        states.sort_by_key(|&state| self.path_to(state));
        states
    }

    /// Every edge, in order.
    pub fn all_edges(&self) -> impl Iterator<Item = EdgeIndex> + Clone + use<> {
        (0..self.edges.len()).map(EdgeIndex::new)
    }

    /// Every edge but those that are always skipped, or that have nowhere to go back to.
    pub fn edges_that_can_fire(&self) -> impl Iterator<Item = EdgeIndex> {
        self.all_edges().filter(|&edge| self.usual_transitions().iter().any(|it| it.edge == edge))
    }

    /// The states that no chain of transitions from the start leads into.
    pub fn unreachable_states(&self) -> Vec<StateIndex> {
        let mut reached = vec![self.first_within(Self::START)];
        for place in 0..self.states.len() {
            let Some(&from) = reached.get(place) else { break };
            for transition in self.usual_transitions().iter().filter(|it| it.from == from) {
                if !reached.contains(&transition.to) {
                    reached.push(transition.to);
                }
            }
        }
        self.all_states().filter(|&state| reached.iter().all(|&inner| !self.is_within(inner, state))).collect()
    }

    /// The edges that are written in a state, or those from any state for `None`.
    pub fn edges_of(&self, owner: Option<StateIndex>) -> impl Iterator<Item = EdgeIndex> + use<> {
        let first = self.edges.partition_point(|edge| edge.owner < owner);
        (first..self.edges.partition_point(|edge| edge.owner <= owner)).map(EdgeIndex::new)
    }

    /// The state that has this name.
    pub fn state_named(&self, name: &str) -> Option<StateIndex> {
        self.all_states().find(|&state| self.state(state).name == name)
    }

    /// The transition with this index.
    #[inline]
    pub fn transition(&self, transition: TransitionIndex) -> Transition {
        self.transitions[transition.index()]
    }

    /// A transition's index. It panics if the transition is not this chart's.
    #[inline]
    pub fn index_of(&self, transition: Transition) -> TransitionIndex {
        let first = self.first_transitions[transition.from.index()];
        let place = self.transitions[first..].iter().position(|&listed| listed == transition);
        TransitionIndex::new(first + place.expect("every transition is listed"))
    }

    /// The state that a transition leaves, the one that it enters, and its reason.
    pub fn names_of(&self, Transition { from, edge, to }: Transition) -> [&'static str; 3] {
        [self.state(from).name, self.state(to).name, self.edge(edge).reason]
    }

    /// The edge of the transition that has these names.
    pub fn edge_taken(&self, names: [&str; 3]) -> Option<EdgeIndex> {
        self.transitions.iter().find(|&&transition| self.names_of(transition) == names).map(|it| it.edge)
    }

    /// An edge's owner, target and reason, as it is written. `(any)` and `(back)` stand in where it names no state.
    pub fn names_of_edge(&self, edge: EdgeIndex) -> [&'static str; 3] {
        let ChartEdge { owner, to, reason } = *self.edge(edge);
        let to = if let Target::State(to) = to { self.state(to).name } else { "(back)" };
        [owner.map_or("(any)", |owner| self.state(owner).name), to, reason]
    }
}
