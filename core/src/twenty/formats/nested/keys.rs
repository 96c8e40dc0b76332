//! The keys by which programs name the parts of a node.
//!
//! Keys are compared in lower case and without spaces and signs. Each list has its likeliest key
//! first, which wins if a node has several.

use crate::twenty::formats::{
    nodes::Branch,
    options::Side,
    words::{answer_in, bare, is_among},
};

/// A longer key is a text, and is not compared at all.
const MAX_KEY_BYTES: usize = 40;

/// The keys of a question's text.
pub const QUESTION: &str = "question q questiontext pregunta pergunta frage domanda vraag pytanie \
                            statement fact prompt query";
/// The keys of a thing's name.
pub const THING: &str = "thing animal animalname guess character object item answer a result leaf \
                         prediction personaje respuesta resposta reponse antwort tier name nombre nom nome";
/// The keys that serve for both.
pub const TEXT: &str = "text data value val content label texto valor dato valeur title name";
/// The keys of the id by which branches refer to a node.
pub const ID: &str = "id nodeid node index idx key number";
/// The keys of texts that describe a node, and are neither its question nor its thing.
pub const REMARK: &str = "id nodeid uuid type nodetype kind class pyobject ref parent image img \
                          picture url emoji icon comment note author version created date";
/// The keys of a list or an object that holds a node's two branches.
pub const CHILDREN: &str = "children childs branches answers options choices hijos";
/// The keys of a branch for an answer that is neither yes nor no.
pub const THIRD_BRANCH: &str = "maybe perhaps sometimes probably probablynot unknown unsure notsure \
                                dontknow idk";
/// The keys of a whole tree.
pub const ROOT: &str = "root rootnode tree node nodes raiz raíz racine wurzel";
/// The words that may stand beside the one that matters, as in `yesNode`, `if_no` or `leftChild`.
const PADDING: &str = "node branch child subtree tree answer response option path next link ptr \
                       index idx id case if on when question animal guess result";

/// The place of `key` in one of the lists above.
pub fn rank(key: &str, list: &str) -> Option<usize> {
    let key = (key.len() <= MAX_KEY_BYTES).then(|| bare(key))?;
    is_among(&key, list).then(|| list.split(' ').take_while(|it| *it != key).count())
}

pub fn is(key: &str, list: &str) -> bool {
    rank(key, list).is_some()
}

/// The branch that `key` names.
pub fn branch(key: &str) -> Option<Branch> {
    let key = (key.len() <= MAX_KEY_BYTES).then(|| bare(key))?;
    let mut word = key.as_str();
    loop {
        match word {
            "y" => return Some(Branch::Answer(true)),
            "n" => return Some(Branch::Answer(false)),
            "left" | "l" => return Some(Branch::Side(Side::Left)),
            "right" | "r" => return Some(Branch::Side(Side::Right)),
            _ if let Some(yes) = answer_in(word) => return Some(Branch::Answer(yes)),
            _ => {}
        }
        let unpadded = |padding| word.strip_suffix(padding).or_else(|| word.strip_prefix(padding));
        word = PADDING.split(' ').find_map(unpadded)?;
    }
}
