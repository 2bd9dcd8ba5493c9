//! The grammar of one condition or action, which is a small part of Python's.

use std::ops::Range;

use super::habits::diagnose;
use crate::error::Error;
use crate::limits;

/// A piece of an expression, with its place in the text.
#[derive(Clone, Debug)]
pub struct Syntax {
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// What it is.
    pub form: Form,
}

impl Syntax {
    /// The pieces directly within it, in the order in which they are written.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.form {
            Form::Number(_) | Form::Text(_) | Form::Name(_) => Vec::new(),
            Form::Word(_, _, parts) | Form::List(parts) | Form::Chain(parts, _) => parts.iter().collect(),
            Form::Compare(left, _, right) => vec![left, right],
            Form::Choice { yes, test, no } => [yes, test].into_iter().chain(no).map(Box::as_ref).collect(),
            Form::Assign(assignment) => vec![&assignment.target, &assignment.value],
        }
    }
}

/// The kinds of piece that an expression is made of.
#[derive(Clone, Debug)]
pub enum Form {
    /// A number.
    Number(f32),
    /// Text in quotes, with its escapes worked out.
    Text(String),
    /// A constant, a memory, a `let`, or `true`, `false` or `none`.
    Name(Name),
    /// A word and its arguments. A method's or a field's first argument is what stands before its dot.
    Word(Style, Name, Vec<Syntax>),
    /// One comparison: its left side, its sign and its right side.
    Compare(Box<Syntax>, Name, Box<Syntax>),
    /// Two or more comparisons that share their sides, as in `0 < x < 5`.
    Chain(Vec<Syntax>, Vec<Name>),
    /// `yes if test else no`.
    Choice {
        /// What is chosen if the test holds.
        yes: Box<Syntax>,
        /// The condition.
        test: Box<Syntax>,
        /// What is chosen otherwise. An action may leave it out.
        no: Option<Box<Syntax>>,
    },
    /// `[a, b, c]`.
    List(Vec<Syntax>),
    /// `n = 1`, `scores[0] += 1` and the like.
    Assign(Box<Assignment>),
}

/// An action that stores a value.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// What stands before the `=`.
    pub target: Syntax,
    /// The `+` of a `+=`, and the like.
    pub sign: Option<Name>,
    /// How many bytes into the text the `=` is.
    pub at: usize,
    /// What stands after it.
    pub value: Syntax,
}

/// A name or a sign, with its place in the text.
#[derive(Clone, Debug)]
pub struct Name {
    /// Its letters.
    pub text: String,
    /// How many bytes into the text it starts.
    pub at: usize,
}

/// How a word is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `word(a)`.
    Call,
    /// `a.word()`.
    Method,
    /// `a.word`.
    Field,
    /// `a + b`.
    Operator,
}

fn operator(sign: Name, operands: impl Into<Vec<Syntax>>) -> Form {
    Form::Word(Style::Operator, sign, operands.into())
}

fn compared(first: Syntax, rest: Vec<(Name, Syntax)>) -> Form {
    let (mut signs, mut sides): (Vec<_>, Vec<_>) = rest.into_iter().unzip();
    match signs.len() {
        0 => first.form,
        1 => Form::Compare(first.into(), signs.remove(0), sides.remove(0).into()),
        _ => Form::Chain([vec![first], sides].concat(), signs),
    }
}

/// In `n += 1 if ready`, the `if` has no `else`, and so is about the whole action.
fn assigning(assignment: Assignment) -> Form {
    match assignment.value.form {
        Form::Choice { yes, test, no: None } => {
            let span = assignment.target.span.start..yes.span.end;
            let action = Syntax { span, form: Form::Assign(Assignment { value: *yes, ..assignment }.into()) };
            Form::Choice { yes: action.into(), test, no: None }
        }
        _ => Form::Assign(assignment.into()),
    }
}

peg::parser! {
    grammar grammar() for str {
        rule _ = quiet! { [letter if letter.is_whitespace()]* }
        rule letter() -> char = [letter if letter.is_alphanumeric() || letter == '_']
        rule named(text: rule<()>) -> Name = at:position!() text:$(text()) { Name { text: text.to_owned(), at } }
        rule key(word: rule<()>) -> Name = named(<word() !letter()>)
        rule reserved() = key(<"and" / "or" / "not" / "if" / "else" / "is">)
        rule name() -> Name = quiet! { !reserved() !['0'..='9'] name:named(<letter()+ {}>) { name } } / expected!("a name")
        rule digits() = ['0'..='9']+ ("_" ['0'..='9']+)*
        rule number() -> f32
            = text:$((digits() ("." digits()?)? / "." digits()) (['e' | 'E'] ['+' | '-']? digits())?)
              {? text.replace('_', "").parse().or(Err("a number")) }
        rule coded(digits: rule<()>, base: u32) -> char
            = code:$(digits()) {? u32::from_str_radix(code, base).ok().and_then(char::from_u32).ok_or("a letter's code") }
        rule hex(count: usize) -> char = letter:coded(<['0'..='9' | 'a'..='f' | 'A'..='F']*<{count}> {}>, 16) { letter }
        // These are Python's escapes. Before any other letter, a backslash stands for itself.
        rule escape() -> char
            = ['\\' | '\'' | '"'] / "n" { '\n' } / "t" { '\t' } / "r" { '\r' }
            / "a" { '\x07' } / "b" { '\x08' } / "f" { '\x0c' } / "v" { '\x0b' }
            / "x" letter:hex(2) { letter } / "u" letter:hex(4) { letter } / "U" letter:hex(8) { letter }
            / coded(<['0'..='7']*<1,3> {}>, 8) / !['x' | 'u' | 'U' | 'N'] { '\\' }
        rule quoted(quote: char) -> String
            = [mark if mark == quote]
              letters:("\\" letter:escape() { letter } / [letter if letter != quote && letter != '\\'])*
              [mark if mark == quote] { String::from_iter(letters) }
        rule text() -> String = quoted('\'') / quoted('"')
        rule items() -> Vec<Syntax> = _ items:(expression() ** (_ "," _)) (_ ",")? _ { items }
        rule spanned(form: rule<Form>) -> Syntax
            = start:position!() form:form() end:position!() { Syntax { span: start..end, form } }
        rule comparer() -> Name
            = named(<"==" / "!=" / "<=" / ">=" / "<" / ">">)
            / is:key(<"is">) not:(_ key(<"not">))? { Name { text: if not.is_some() { "!=" } else { "==" }.into(), ..is } }

        pub rule statement() -> Syntax = _ statement:(spanned(<assignment()>) / expression()) _ { statement }

        rule assignment() -> Form
            = target:sum() _ sign:named(<"+" / "-" / "**" / "*" / "//" / "/" / "%">)? at:position!() "=" !"=" _ value:expression() {
                assigning(Assignment { target, sign, at, value })
            }

        // Without the cache, a mistake within many brackets would be tried a great many times.
        #[cache]
        rule expression() -> Syntax
            = yes:logic() choice:(_ key(<"if">) _ test:logic() no:(_ key(<"else">) _ no:expression() { no })? { (test, no) })?
              end:position!() {
                let Some((test, no)) = choice else { return yes };
                Syntax { span: yes.span.start..end, form: Form::Choice { yes: yes.into(), test: test.into(), no: no.map(Box::new) } }
            }

        rule logic() -> Syntax = precedence! {
            start:position!() form:@ end:position!() { Syntax { span: start..end, form } }
            --
            left:(@) _ sign:key(<"or">) _ right:@ { operator(sign, [left, right]) }
            --
            left:(@) _ sign:key(<"and">) _ right:@ { operator(sign, [left, right]) }
            --
            sign:key(<"not">) _ operand:(@) { operator(sign, [operand]) }
            --
            form:comparison() { form }
        }

        rule comparison() -> Form
            = item:sum() _ not:(not:key(<"not">) _ { not })? sign:key(<"in">) _ list:(spanned(<tuple()>) / sum()) {
                let span = item.span.start..list.span.end;
                let form = operator(sign, [item, list]);
                match not {
                    Some(not) => operator(not, [Syntax { span, form }]),
                    None => form,
                }
            }
            / first:sum() rest:(_ sign:comparer() _ side:sum() { (sign, side) })* { compared(first, rest) }

        rule tuple() -> Form = "(" _ first:expression() _ "," rest:items() ")" { Form::List([vec![first], rest].concat()) }

        #[cache]
        rule sum() -> Syntax = precedence! {
            start:position!() form:@ end:position!() { Syntax { span: start..end, form } }
            --
            left:(@) _ sign:named(<"+" !"+" / "-">) _ right:@ { operator(sign, [left, right]) }
            --
            left:(@) _ sign:named(<"*" !"*" / "//" / "/" / "%">) _ right:@ { operator(sign, [left, right]) }
            --
            sign:named(<"-" / "+" !"+">) _ operand:(@) { operator(sign, [operand]) }
            --
            left:@ _ sign:named(<"**">) _ right:(@) { operator(sign, [left, right]) }
            --
            owner:@ _ "." _ name:name() _ "(" rest:items() ")" { Form::Word(Style::Method, name, [vec![owner], rest].concat()) }
            owner:@ _ "." _ name:name() !(_ "(") { Form::Word(Style::Field, name, vec![owner]) }
            list:@ _ at:position!() "[" _ place:expression() _ "]" { operator(Name { text: "[]".into(), at }, [list, place]) }
            --
            number:number() { Form::Number(number) }
            text:text() { Form::Text(text) }
            name:name() _ "(" arguments:items() ")" { Form::Word(Style::Call, name, arguments) }
            name:name() !(_ "(") { Form::Name(name) }
            "(" _ inner:expression() _ ")" { inner.form }
            "[" items:items() "]" { Form::List(items) }
        }
    }
}

/// Parses one condition or action. An error comes with its offset in the text, in bytes.
pub fn parse(text: &str) -> Result<Syntax, (usize, Error)> {
    let within = |limit: limits::Limit, asked: usize| {
        limit.check(asked as u64, "").map_err(|error| (0, error.with_fix("name some of its parts with `let`")))
    };
    within(limits::EXPRESSION, text.chars().count())?;
    let Glance { code, deepest, open } = Glance::of(text);
    let unclosed = open.last().map(|&(at, _)| at);
    within(limits::BRACKETS, deepest)?;
    grammar::statement(text).map_err(|error| diagnose(text, &code, error.location.offset, unclosed))
}

/// The brackets and the quote that are still open at the end of an unfinished expression, each with its offset.
#[doc(hidden)]
pub fn still_open(text: &str) -> Vec<(usize, char)> {
    Glance::of(text).open
}

/// What can be told of a text without parsing it.
struct Glance {
    /// The text, with spaces for all that is within quotes.
    code: String,
    deepest: usize,
    open: Vec<(usize, char)>,
}

impl Glance {
    fn of(text: &str) -> Self {
        let mut code = String::new();
        let mut deepest = 0;
        let mut open = Vec::<(usize, char)>::new();
        let mut is_escaped = false;
        for (at, letter) in text.char_indices() {
            let quote = open.last().map(|&(_, mark)| mark).filter(|mark| matches!(mark, '\'' | '"'));
            match letter {
                _ if quote == Some(letter) && !is_escaped => drop(open.pop()),
                _ if quote.is_some() => {
                    is_escaped = letter == '\\' && !is_escaped;
                    code += &" ".repeat(letter.len_utf8());
                    continue;
                }
                '(' | '[' | '\'' | '"' => open.push((at, letter)),
                ')' | ']' => drop(open.pop()),
                _ => {}
            }
            code.push(letter);
            deepest = deepest.max(open.len());
        }
        Self { code, deepest, open }
    }
}
