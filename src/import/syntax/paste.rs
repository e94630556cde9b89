//! Cuts a paste into its documents, and leaves out the fences and shell prompts around them.

/// A stretch of the text that is in one syntax.
pub struct Piece<'a> {
    pub syntax: Syntax,
    pub text: &'a str,
    /// How many lines come before it.
    pub offset: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Json,
    Yaml,
    Hcl,
    Prose,
    /// What is left when a JSON document was closed too early.
    Leftover,
}

pub const MOST_DOCUMENTS: usize = 1000;
const COMMANDS: [&str; 7] = ["aws ", "cat ", "terraform show", "tofu show", "ecspresso ", "cdk ", "➜ "];

fn is_prompt(line: &str) -> bool {
    let after_prompt = |sigil: char| {
        let (before, after) = line.split_once(sigil)?;
        let personal = before.contains(['@', '~', '\\'])
            || ["PS ", "bash-", "sh-", "("].iter().any(|each| before.starts_with(each));
        let is_data =
            before.starts_with([' ', '\t', '#', '{', '/']) || before.contains(['"', '=']) || before.contains(": ");
        let prompts = if before.is_empty() { sigil != '#' } else { personal && !is_data };
        (prompts && (after.is_empty() || after.starts_with(' ') || before.contains(":\\"))).then_some(())
    };
    let is_command = COMMANDS.iter().any(|command| line.starts_with(command)) && !line.contains(" = ");
    is_command || ['$', '%', '>', '#', '❯'].into_iter().any(|sigil| after_prompt(sigil).is_some())
}

fn is_word(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-.$".contains(c))
}

/// The syntax that a line opens, or `None` for a blank line or a comment.
fn opens(line: &str) -> Option<Syntax> {
    let line = line.trim();
    if line.is_empty() || ["#", "//", "/*", "*", "{{", "{%"].iter().any(|start| line.starts_with(start)) {
        return None;
    }
    let (word, rest) = line.split_at(line.find([' ', '\t', ':', '=', '{']).unwrap_or(line.len()));
    let rest = rest.trim_start();
    let is_block = rest.starts_with('{') || (rest.contains('{') && rest.starts_with('"')) || rest.ends_with('{');
    Some(match word.trim_matches(['"', '\'']) {
        _ if line.starts_with(['{', '[']) => Syntax::Json,
        "-" | "---" | "%YAML" => Syntax::Yaml,
        word if is_word(word) && (rest == ":" || rest.starts_with(": ") || rest.starts_with(":\t")) => Syntax::Yaml,
        word if is_word(word) && !rest.starts_with(':') && (rest.starts_with('=') || is_block) => Syntax::Hcl,
        _ => Syntax::Prose,
    })
}

/// The length of the JSON document that `text` starts with, or all of it if the brackets never close.
fn json_length(text: &str) -> usize {
    let (mut depth, mut quoted, mut escaped, mut comment, mut last) = (0, false, false, false, ' ');
    for (at, c) in text.char_indices() {
        match c {
            '\n' => (quoted, comment) = (false, false),
            _ if escaped || comment => {}
            '"' => quoted = !quoted,
            _ if quoted => {}
            '/' => comment = last == '/',
            '{' | '[' => depth += 1,
            '}' | ']' if depth == 1 => return at + 1,
            '}' | ']' => depth -= 1,
            _ => {}
        }
        (escaped, last) = (quoted && c == '\\' && !escaped, c);
    }
    text.len()
}

/// Follows Terraform's heredocs, inside which anything may stand at the start of a line.
#[derive(Default)]
struct Heredoc<'a>(Option<&'a str>);

impl<'a> Heredoc<'a> {
    fn covers(&mut self, line: &'a str) -> bool {
        let inside = self.0.is_some();
        self.0 = match self.0 {
            Some(end) => Some(end).filter(|&end| line.trim() != end),
            None => {
                line.trim_end().rsplit_once("<<").map(|(_, end)| end.trim_start_matches('-')).filter(|end| is_word(end))
            }
        };
        inside
    }
}

fn is_fence(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("~~~")
}

/// The length of the document that `text` starts with, which goes on to a fence, a prompt or a JSON document.
fn length_of(syntax: Syntax, text: &str) -> usize {
    let (mut length, mut heredoc, mut depth) = (0, Heredoc::default(), 0);
    for line in text.split_inclusive('\n') {
        if syntax != Syntax::Hcl || !heredoc.covers(line) {
            let starts_json = line.starts_with(['{', '[']) && opens(line) == Some(Syntax::Json) && depth <= 0;
            let starts_hcl = syntax == Syntax::Yaml && line.starts_with("resource \"");
            let ends =
                is_fence(line) || is_prompt(line.trim_end()) || (syntax != Syntax::Json && starts_json) || starts_hcl;
            if length > 0 && ends {
                break;
            }
            depth += line.matches(['{', '[', '(']).count() as i64 - line.matches(['}', ']', ')']).count() as i64;
        }
        length += line.len();
    }
    length
}

/// `None` if there are more documents than the limit.
pub fn pieces(text: &str) -> Option<Vec<Piece<'_>>> {
    let mut allowance = MOST_DOCUMENTS;
    let (mut pieces, mut rest, mut offset) = (Vec::<Piece>::new(), text, 0);
    let (mut continued, mut in_comment, mut after_json) = (false, false, false);
    // Where the stretch that JSON documents are being cut from ends, as a length of the rest.
    let mut stretch_end = usize::MAX;
    while let Some(line) = rest.split_inclusive('\n').next() {
        let trimmed = line.trim();
        let is_shell = continued || is_prompt(line.trim_end());
        let commented = in_comment || trimmed.starts_with("/*");
        (continued, in_comment) = (is_shell && trimmed.ends_with(['\\', '`']), commented && !line.contains("*/"));
        let syntax = match opens(line) {
            _ if is_shell || commented || is_fence(trimmed) || trimmed == "," => None,
            Some(_) if after_json && trimmed.starts_with([',', '"', '}', ']']) => Some(Syntax::Leftover),
            Some(Syntax::Yaml | Syntax::Json) if is_sentence(line, &rest[line.len()..]) => Some(Syntax::Prose),
            syntax => syntax,
        };
        let length = match syntax {
            Some(Syntax::Json) => {
                if rest.len() <= stretch_end {
                    stretch_end = rest.len() - length_of(Syntax::Json, rest);
                }
                json_length(&rest[..rest.len() - stretch_end])
            }
            Some(syntax @ (Syntax::Yaml | Syntax::Hcl)) => length_of(syntax, rest),
            _ => line.len(),
        };
        allowance = allowance.checked_sub(syntax.is_some_and(|syntax| syntax != Syntax::Prose).into())?;
        let (text, after) = rest.split_at(length);
        pieces.extend(syntax.map(|syntax| Piece { syntax, text, offset }));
        after_json = syntax.map_or(after_json && !is_shell && !is_fence(trimmed), |syntax| syntax == Syntax::Json);
        (rest, offset) = (after, offset + text.matches('\n').count() as u32);
    }
    Some(pieces)
}

/// A line that only looks like data: `Output:` above a document, or an event that starts with `[12:00]`.
fn is_sentence(line: &str, after: &str) -> bool {
    let introduces =
        line.trim_end().ends_with(':') && after.trim_start_matches(['\r', '\n']).starts_with(['{', '[', '`']);
    introduces || (!line.contains(['{', '"']) && line.starts_with('[') && crate::import::events::is_event(line))
}
