//! The grammar of one condition or action, which is a small part of Python's.

use std::ops::Range;

use crate::error::Error;
use crate::limits;

/// A piece of an expression, with its place in the text.
#[derive(Clone, Debug)]
pub struct Syntax {
    pub span: Range<usize>,
    pub form: Form,
}

impl Syntax {
    /// The pieces directly within it, in the order in which they are written.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.form {
            Form::Number(_) | Form::Text(_) | Form::Name(_) => Vec::new(),
            Form::Word(_, _, parts) | Form::List(parts) => parts.iter().collect(),
            Form::Compare(left, _, right) => vec![left, right],
            Form::Choice { yes, test, no } => [yes, test].into_iter().chain(no).map(Box::as_ref).collect(),
            Form::Assign(_, value) => vec![value],
        }
    }
}

#[derive(Clone, Debug)]
pub enum Form {
    Number(f32),
    Text(String),
    /// A constant, a memory, a `let`, or `true`, `false` or `none`.
    Name(Name),
    /// A method's or a field's first argument is what stands before its dot.
    Word(Style, Name, Vec<Syntax>),
    Compare(Box<Syntax>, Name, Box<Syntax>),
    Choice {
        yes: Box<Syntax>,
        test: Box<Syntax>,
        no: Option<Box<Syntax>>,
    },
    List(Vec<Syntax>),
    Assign(Name, Box<Syntax>),
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub at: usize,
}

/// How a word is written: `word(a)`, `a.word()`, `a.word` or `a + b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Call,
    Method,
    Field,
    Operator,
}

fn operator(sign: Name, operands: impl Into<Vec<Syntax>>) -> Form {
    Form::Word(Style::Operator, sign, operands.into())
}

peg::parser! {
    grammar grammar() for str {
        rule _ = quiet! { [letter if letter.is_whitespace()]* }
        rule letter() -> char = [letter if letter.is_alphanumeric() || letter == '_']
        rule named(text: rule<()>) -> Name = at:position!() text:$(text()) { Name { text: text.to_owned(), at } }
        rule key(word: rule<()>) -> Name = named(<word() !letter()>)
        rule reserved() = key(<"and" / "or" / "not" / "if" / "else" / "is">)
        rule name() -> Name = quiet! { !reserved() !['0'..='9'] name:named(<letter()+ {}>) { name } } / expected!("a name")
        rule digits() = ['0'..='9']+
        rule number() -> f32
            = text:$((digits() ("." ['0'..='9']*)? / "." digits()) (['e' | 'E'] ['+' | '-']? digits())?)
              {? text.parse().or(Err("a number")) }
        rule text() -> &'input str = "'" text:$([^'\'']*) "'" { text } / "\"" text:$([^'"']*) "\"" { text }
        rule items() -> Vec<Syntax> = _ items:(expression() ** (_ "," _)) (_ ",")? _ { items }
        rule spanned(form: rule<Form>) -> Syntax
            = start:position!() form:form() end:position!() { Syntax { span: start..end, form } }
        rule comparer() -> Name
            = named(<"==" / "!=" / "<=" / ">=" / "<" / ">">)
            / is:key(<"is">) not:(_ key(<"not">))? { Name { text: if not.is_some() { "!=" } else { "==" }.into(), ..is } }

        pub rule statement() -> Syntax = _ statement:(spanned(<assignment()>) / expression()) _ { statement }

        rule assignment() -> Form
            = name:name() _ "=" !"=" _ value:expression() { Form::Assign(name, value.into()) }
            / old:spanned(<name:name() { Form::Name(name) }>) _ sign:named(<"+" / "-" / "*" / "/">) "=" _ by:expression() {
                let Form::Name(name) = old.form.clone() else { unreachable!("it was just made") };
                let value = Syntax { span: old.span.start..by.span.end, form: operator(sign, [old, by]) };
                Form::Assign(name, value.into())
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
            left:(@) _ sign:comparer() _ right:@ { Form::Compare(left.into(), sign, right.into()) }
            --
            left:(@) _ sign:named(<"+" / "-">) _ right:@ { operator(sign, [left, right]) }
            --
            left:(@) _ sign:named(<"*" !"*" / "//" / "/" / "%">) _ right:@ { operator(sign, [left, right]) }
            --
            sign:named(<"-">) _ operand:(@) { operator(sign, [operand]) }
            --
            left:@ _ sign:named(<"**">) _ right:(@) { operator(sign, [left, right]) }
            --
            owner:@ _ "." _ name:name() _ "(" rest:items() ")" { Form::Word(Style::Method, name, [vec![owner], rest].concat()) }
            owner:@ _ "." _ name:name() !(_ "(") { Form::Word(Style::Field, name, vec![owner]) }
            list:@ _ at:position!() "[" _ place:expression() _ "]" { operator(Name { text: "[]".into(), at }, [list, place]) }
            --
            number:number() { Form::Number(number) }
            text:text() { Form::Text(text.to_owned()) }
            name:name() _ "(" arguments:items() ")" { Form::Word(Style::Call, name, arguments) }
            name:name() !(_ "(") { Form::Name(name) }
            "(" _ inner:expression() _ ")" { inner.form }
            "[" items:items() "]" { Form::List(items) }
        }
    }
}

/// A mistake comes with its place in the text.
pub fn parse(text: &str) -> Result<Syntax, (usize, Error)> {
    let within = |limit: limits::Limit, asked: usize| {
        limit.check(asked as u64, "").map_err(|error| (0, error.with_fix("name some of its parts with `let`")))
    };
    within(limits::EXPRESSION, text.chars().count())?;
    let Outline { code, deepest, unclosed } = Outline::of(text);
    within(limits::BRACKETS, deepest)?;
    grammar::statement(text).map_err(|error| diagnose(&code, error.location.offset, unclosed))
}

/// What can be told of a text without parsing it.
struct Outline {
    /// The text, with spaces for all that is within quotes.
    code: String,
    deepest: usize,
    /// The last bracket or quote that is never closed.
    unclosed: Option<usize>,
}

impl Outline {
    fn of(text: &str) -> Self {
        let (mut code, mut deepest, mut open) = (String::new(), 0, Vec::<(usize, char)>::new());
        for (at, letter) in text.char_indices() {
            let quote = open.last().map(|&(_, mark)| mark).filter(|mark| matches!(mark, '\'' | '"'));
            match letter {
                _ if quote == Some(letter) => drop(open.pop()),
                _ if quote.is_some() => {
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
        Self { code, deepest, unclosed: open.last().map(|&(at, _)| at) }
    }
}

/// Names the usual causes. `stop` is as far as the grammar got.
fn diagnose(code: &str, stop: usize, unclosed: Option<usize>) -> (usize, Error) {
    let habits = [
        ("&", "`&&` and `&` are not used here", "write `and`"),
        ("|", "`||` and `|` are not used here", "write `or`"),
        (";", "there is one action to a pair of quotes", "list them: [\"stop()\", \"say('hi')\"]"),
        ("#", "a comment can't be within the quotes", "put it after them"),
        ("::", "`::` is Rust's", "write the name in quotes, in lower case, such as 'intruder'"),
        ("++", "there is no `++`", "write `+= 1`"),
        ("===", "there is no `===`", "write `==`"),
    ];
    if let Some(at) = code.find(['“', '”', '‘', '’', '„', '`']) {
        return (at, Error::input("curly quotes and backticks are not quotes", "replace them with straight ones: '"));
    }
    if let Some((at, cause, fix)) = habits.iter().find_map(|(mark, cause, fix)| Some((code.find(mark)?, cause, fix))) {
        return (at, Error::input(cause, fix));
    }
    if let Some((at, _)) = code.match_indices('!').find(|&(at, _)| !code[at..].starts_with("!=")) {
        return (at, Error::input("`!` is not used here", "write `not`"));
    }
    if let Some(at) = unclosed {
        return (at, Error::input(format!("this `{}` is never closed", &code[at..=at]), "close it"));
    }
    let (first, rest) = (code.split_whitespace().next().unwrap_or_default(), code.get(stop..).unwrap_or_default());
    let error = match rest.trim_start().chars().next() {
        _ if first == "if" => Error::input("`if` comes after what it chooses", "write `A if CONDITION else B`"),
        _ if ["for", "while", "def", "lambda"].contains(&first) => {
            Error::input("there are no loops or functions", "`think` runs on every tick, and `let` names an expression")
        }
        _ if code.trim().is_empty() => Error::input("it is empty", "write something, or remove it"),
        Some('=') => Error::input("`=` stores a value in a memory", "write `==` to compare; arguments have no names"),
        Some(letter) => Error::input(
            format!("`{letter}` is not expected here"),
            "look for a missing comma, operator or quote just before it",
        ),
        None => Error::input("it ends too soon", "finish it"),
    };
    (stop, error)
}
