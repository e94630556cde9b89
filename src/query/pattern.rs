//! The patterns of `=~`: the everyday part of Java's syntax, matched against a whole value in linear time.
//!
//! The lightest regex crate is a twentieth of an embed's weight. A test holds this matcher to that crate's answers.

use crate::phrase::Phrase;
use crate::say;

const MAX_PATTERN_STEPS: usize = 2000;
const DIGITS: &[(char, char)] = &[('0', '9')];
const WORD: &[(char, char)] = &[('0', '9'), ('A', 'Z'), ('_', '_'), ('a', 'z')];
const SPACE: &[(char, char)] = &[('\t', '\r'), (' ', ' ')];

#[derive(Clone, Debug)]
pub(super) struct Pattern {
    steps: Vec<Step>,
    ignores_case: bool,
}

/// Jumps are relative, so that a piece of a program can be copied as it is.
#[derive(Clone, Debug)]
enum Step {
    /// Takes a character that is in one of the ranges or, if `inside` is false, in none.
    Take {
        ranges: Vec<(char, char)>,
        inside: bool,
    },
    /// Goes both ways at once.
    Fork(isize, isize),
    AtStart,
    AtEnd,
}

type Compiled = Result<Vec<Step>, Phrase>;

struct Compiler<'a>(std::str::Chars<'a>);

fn unsupported(text: char) -> Phrase {
    say!("pattern.unexpected", text = text.to_string())
}

impl Compiler<'_> {
    fn eat(&mut self, text: &str) -> bool {
        self.0.as_str().strip_prefix(text).map(|rest| self.0 = rest.chars()).is_some()
    }

    fn next(&mut self) -> Result<char, Phrase> {
        self.0.next().ok_or(say!("pattern.unfinished"))
    }

    fn alternatives(&mut self, depth: usize) -> Compiled {
        let (mut steps, mut branch) = (None, Vec::new());
        loop {
            let ends = self.0.as_str().is_empty() || self.0.as_str().starts_with(')');
            if !ends && !self.eat("|") {
                let atom = self.atom(depth)?;
                branch.extend(self.repeated(atom)?);
            } else {
                let joined = steps.take().map_or(branch.clone(), |left: Vec<Step>| {
                    let (enter, leave) = (left.len() as isize + 2, branch.len() as isize + 1);
                    [&[Step::Fork(1, enter)], &left[..], &[Step::Fork(leave, leave)], &branch].concat()
                });
                if ends {
                    return Ok(joined);
                }
                (steps, branch) = (Some(joined), Vec::new());
            }
            if branch.len() + steps.as_ref().map_or(0, Vec::len) > MAX_PATTERN_STEPS {
                return Err(say!("pattern.too_large"));
            }
        }
    }

    fn atom(&mut self, depth: usize) -> Compiled {
        Ok(vec![match self.next()? {
            '(' if depth < super::MAX_NESTING => {
                self.eat("?:");
                let inner = self.alternatives(depth + 1)?;
                return self.next().map(|_| inner);
            }
            '(' => return Err(say!("pattern.too_large")),
            '^' => Step::AtStart,
            '$' => Step::AtEnd,
            '.' => Step::Take { ranges: Vec::new(), inside: false },
            '[' => self.class()?,
            '\\' => self.escape().map(|(ranges, inside)| Step::Take { ranges, inside })?,
            special @ ('*' | '+' | '?' | '{') => return Err(unsupported(special)),
            plain => Step::Take { ranges: vec![(plain, plain)], inside: true },
        }])
    }

    fn escape(&mut self) -> Result<(Vec<(char, char)>, bool), Phrase> {
        let letter = self.next()?;
        let ranges = match letter.to_ascii_lowercase() {
            'd' => DIGITS,
            'w' => WORD,
            's' => SPACE,
            _ if letter.is_ascii_alphanumeric() => return Err(unsupported(letter)),
            _ => &[(letter, letter)],
        };
        Ok((ranges.to_vec(), !letter.is_ascii_uppercase()))
    }

    fn class(&mut self) -> Result<Step, Phrase> {
        let (inside, mut ranges) = (!self.eat("^"), Vec::new());
        while ranges.is_empty() || !self.eat("]") {
            match self.next()? {
                '[' => return Err(unsupported('[')),
                '\\' => ranges.extend(
                    self.escape().and_then(|(more, plain)| if plain { Ok(more) } else { Err(unsupported('\\')) })?,
                ),
                from if !self.0.as_str().starts_with("-]") && self.eat("-") => match self.next()? {
                    to if to < from || to == '\\' => return Err(unsupported(to)),
                    to => ranges.push((from, to)),
                },
                single => ranges.push((single, single)),
            }
        }
        Ok(Step::Take { ranges, inside })
    }

    fn repeated(&mut self, atom: Vec<Step>) -> Compiled {
        let signs = [("*", (0, None)), ("+", (1, None)), ("?", (0, Some(1)))];
        let (least, most) = match signs.into_iter().find(|sign| self.eat(sign.0)) {
            Some((_, counts)) => counts,
            None if self.eat("{") => self.counts().ok_or(unsupported('{'))?,
            None => return Ok(atom),
        };
        // Greedy or lazy, the whole value matches or it does not.
        self.eat("?");
        if (atom.len() + 2) * most.unwrap_or(least + 1) > MAX_PATTERN_STEPS {
            return Err(say!("pattern.too_large"));
        }
        let (length, mut steps) = (atom.len() as isize, Vec::new());
        for copy in 0..most.unwrap_or(least + 1) {
            steps.extend((copy >= least).then_some(Step::Fork(1, length + 1 + isize::from(most.is_none()))));
            steps.extend_from_slice(&atom);
        }
        steps.extend(most.is_none().then_some(Step::Fork(-length, 1)));
        Ok(steps)
    }

    /// The inside of `{2}`, `{2,}` or `{2,5}`.
    fn counts(&mut self) -> Option<(usize, Option<usize>)> {
        let (inside, rest) = self.0.as_str().split_once('}')?;
        self.0 = rest.chars();
        let (least, most) = inside.split_once(',').unwrap_or((inside, inside));
        let number = |text: &str| text.parse::<u16>().ok().map(usize::from);
        let least = number(least)?;
        Some((least, if most.is_empty() { None } else { Some(number(most).filter(|&most| most >= least)?) }))
    }
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, Phrase> {
        let mut compiler = Compiler(text.chars());
        let ignores_case = compiler.eat("(?i)");
        let steps = compiler.alternatives(0)?;
        compiler.0.next().map_or(Ok(Self { steps, ignores_case }), |stray| Err(unsupported(stray)))
    }

    /// Follows every way through the steps at once, one character at a time.
    pub fn matches(&self, value: &str) -> bool {
        let (mut ways, mut characters, mut at_start) = (vec![0], value.chars(), true);
        loop {
            let character = characters.next();
            let (mut next, mut seen) = (Vec::new(), vec![false; self.steps.len() + 1]);
            while let Some(at) = ways.pop() {
                match self.steps.get(at).filter(|_| !seen[at]) {
                    Some(Step::Take { ranges, inside })
                        if character.is_some_and(|c| self.is_in(ranges, c) == *inside) =>
                    {
                        next.push(at + 1)
                    }
                    Some(&Step::Fork(one, other)) => ways.extend([one, other].map(|by| at.wrapping_add_signed(by))),
                    Some(Step::AtStart) if at_start => ways.push(at + 1),
                    Some(Step::AtEnd) if character.is_none() => ways.push(at + 1),
                    _ => {}
                }
                seen[at] = true;
            }
            if character.is_none() || next.is_empty() {
                return character.is_none() && seen[self.steps.len()];
            }
            (ways, at_start) = (next, false);
        }
    }

    fn is_in(&self, ranges: &[(char, char)], character: char) -> bool {
        let has = |character: char| ranges.iter().any(|&(from, to)| (from..=to).contains(&character));
        has(character)
            || (self.ignores_case && (has(character.to_ascii_lowercase()) || has(character.to_ascii_uppercase())))
    }
}

#[cfg(test)]
mod tests {
    use super::Pattern;
    use crate::random::Stream;

    #[test]
    fn it_agrees_with_a_regex_crate() {
        let pieces: Vec<&str> =
            r"a b B 1 . \. - ( ) (?: | * + ? *? {2} {1,} {0,2} [ab] [^a] [a-c1] \d \W ^ $".split(' ').collect();
        let (mut stream, mut compared, mut matched) = (Stream::new(1, "pattern", "test"), 0, 0);
        for _ in 0..20_000 {
            let flag = ["", "", "(?i)"][stream.below(3)];
            let text: String = (0..stream.below(8)).map(|_| pieces[stream.below(pieces.len())]).collect();
            let Ok(pattern) = Pattern::new(&[flag, &text].concat()) else { continue };
            let oracle = regex_lite::Regex::new(&format!("{flag}^(?:{text})$")).unwrap();
            for _ in 0..6 {
                let value: String = (0..stream.below(4)).map(|_| ['a', 'b', 'B', '1', '.'][stream.below(5)]).collect();
                assert_eq!(pattern.matches(&value), oracle.is_match(&value), "{flag}{text} on {value}");
                compared += 1;
                matched += u32::from(oracle.is_match(&value));
            }
        }
        assert!(compared > 30_000 && matched > 3000, "{compared} compared, {matched} matched");
    }
}
