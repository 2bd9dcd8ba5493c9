//! A class's marks: a row for each learner.

use std::collections::HashMap;

use super::likeness::Likeness;
use super::{FileFlag, Learner, Marker, Verdict};
use crate::files::Files;

#[derive(Clone)]
pub(crate) struct Row {
    pub learner: String,
    /// The path of the file that was marked.
    pub file: String,
    pub verdict: Verdict,
    /// If the learner has more than one file: which was marked, and why.
    pub choice: Option<String>,
    /// Which other rows may be the same learner's. Feedback does not have it.
    pub namesakes: Option<String>,
    /// The other learners whose brains are the same.
    pub twins: Vec<String>,
}

impl Row {
    /// Marks each of a learner's files, and keeps the one that does best.
    pub async fn of(learner: &Learner, marker: &Marker, files: &dyn Files) -> Self {
        let mut tries = Vec::new();
        for file in learner.files_to_try() {
            let verdict = match marker.admit(file.document.as_ref()) {
                Ok(taken) => marker.judge(taken, files).await,
                Err(forfeit) => marker.forfeited(forfeit),
            };
            tries.push((&file.path, verdict));
        }
        let untried = learner.count_of_texts().saturating_sub(tries.len());
        let standing = |verdict: &Verdict| {
            let flag = verdict.forfeit.as_ref().map(|&(flag, _)| flag);
            (flag.is_none(), flag, verdict.points())
        };
        tries.sort_by_key(|(_, verdict)| standing(verdict));
        let (file, verdict) = tries.pop().map(|(path, verdict)| (path.clone(), verdict)).unwrap_or_default();

        let others = tries.iter().rev().map(|(path, other)| match &other.forfeit {
            Some((flag, _)) => format!("`{path}` is flagged {}", flag.name()),
            None => format!("`{path}` earns {}", other.points()[0]),
        });
        let why = match tries.last() {
            Some((_, next)) if standing(next) == standing(&verdict) => "its name comes last of those that do best",
            _ => "it does best",
        };
        let choice = learner.account_of_the_choice(&file, &format!("was marked, as {why}"), others.collect(), untried);
        Self {
            learner: learner.name.clone(),
            file,
            verdict,
            choice,
            namesakes: learner.note_on_namesakes(),
            twins: Vec::new(),
        }
    }

    /// A failure's scene holds a whole level, which only the workbench has a use for.
    pub fn with_no_scenes(mut self) -> Self {
        self.verdict.marks.marks.iter_mut().for_each(|mark| mark.scene = None);
        self
    }

    pub fn flags(&self) -> Vec<FileFlag> {
        let forfeit = self.verdict.forfeit.iter().map(|&(flag, _)| flag);
        forfeit.chain((!self.twins.is_empty()).then_some(FileFlag::Identical)).collect()
    }

    /// What else the teacher should know, in sentences.
    pub fn notes(&self) -> Vec<String> {
        let twins =
            (!self.twins.is_empty()).then(|| format!("The same brain as: {}.", crate::text::some_of(&self.twins)));
        self.choice.iter().chain(&self.namesakes).cloned().chain(twins).collect()
    }
}

/// Tells each row of the others that have its brain.
pub(crate) fn flag_the_identical(rows: &mut [Row]) {
    let mut alike = HashMap::<Likeness, Vec<String>>::new();
    for row in rows.iter() {
        if let Some(likeness) = row.verdict.likeness {
            alike.entry(likeness).or_default().push(row.learner.clone());
        }
    }
    for row in rows {
        let all = row.verdict.likeness.and_then(|likeness| alike.get(&likeness)).into_iter().flatten();
        row.twins = all.filter(|&other| *other != row.learner).cloned().collect();
    }
}
