//! What all requests share, and how their blocking work is run and charged to guests.

use std::sync::{Arc, Mutex};

use cpu_time::ThreadTime;
use parlor_core::{Handle, room::Classes};
use tokio::sync::watch;

use crate::{
    allowance::AllowanceByAddress,
    class::{Class, lock},
    guest::Guest,
    keys::{Kept, KeyFile, new_secret},
    limits,
    links::Links,
    news::{News, Topic},
    refusal::Refusal,
    sharing::Sharing,
};

/// Who sent a request, as their secret shows.
#[derive(Clone)]
pub(crate) enum Caller {
    Host,
    /// The browser that parlor opened, which has yet to trade its ticket for the host's secret.
    Opened,
    /// Someone without a secret, who may only try to join with the short code.
    Stranger,
    /// Someone with the guests' link, who has not joined.
    Visitor,
    Guest(Arc<Guest>),
}

impl Caller {
    pub(crate) fn guest(&self) -> Option<&Arc<Guest>> {
        if let Self::Guest(guest) = self { Some(guest) } else { None }
    }
}

pub(crate) struct Server {
    pub links: Links,
    pub sharing: Sharing,
    pub classes: Classes,
    pub news: News,
    pub host_secret: String,
    /// The secret of the link that parlor opens a browser with, until the page has traded it for the
    /// host's. That link is on the browser's command line, where other users can read it.
    pub ticket: Mutex<Option<String>>,
    /// Held while a guest's autopilot plays. Only one plays at a time, so that live games keep a core.
    pub autopilot_lock: Arc<Mutex<()>>,
    pub knocks: AllowanceByAddress,
    pub wrong_codes: AllowanceByAddress,
    pub joins: AllowanceByAddress,
    class: watch::Sender<Arc<Class>>,
    kept: Mutex<Kept>,
    key_file: KeyFile,
}

impl Server {
    /// A server for the class that was served last, or else for the log of `engine`.
    pub(crate) fn new(
        engine: Handle,
        key_file: KeyFile,
        mut kept: Kept,
        links: Links,
        sharing: Sharing,
    ) -> Result<Self, Box<dyn std::error::Error>> {
        let classes = Classes::beside(engine)?;
        kept.class.take_if(|class| !classes.list().contains(class));
        key_file.write(&kept)?;
        let class =
            Class::open(kept.class.clone(), classes.open(kept.class.as_deref())?, &kept.key)?;
        Ok(Self {
            links,
            sharing,
            classes,
            news: News::default(),
            host_secret: kept.key.host_secret(),
            ticket: Mutex::new(Some(new_secret()?)),
            autopilot_lock: Arc::default(),
            knocks: AllowanceByAddress::new(|_| limits::KNOCKS),
            wrong_codes: AllowanceByAddress::new(|_| limits::WRONG_CODES),
            joins: AllowanceByAddress::new(limits::joins_from),
            class: watch::Sender::new(Arc::new(class)),
            kept: Mutex::new(kept),
            key_file,
        })
    }

    /// The class that is being served.
    pub(crate) fn class(&self) -> Arc<Class> {
        self.class.borrow().clone()
    }

    /// Serves another class from now on, and after a restart too. It blocks.
    pub(crate) fn switch_class(&self, name: Option<String>) -> Result<(), Refusal> {
        let mut kept = lock(&self.kept);
        let class = Class::open(name.clone(), self.classes.open(name.as_deref())?, &kept.key)?;
        kept.class = name;
        self.key_file.write(&kept).map_err(Refusal::failure)?;
        self.class.send_replace(Arc::new(class));
        self.news.publish([Topic::Everything]);
        Ok(())
    }

    /// Publishes what is written to whichever class is being served, until its engine stops.
    pub(crate) async fn follow_classes(&self) -> parlor_core::Result<()> {
        let mut classes = self.class.subscribe();
        loop {
            let class = classes.borrow_and_update().clone();
            tokio::select! {
                stopped = self.news.follow(class) => return stopped,
                _ = classes.changed() => {}
            }
        }
    }

    pub(crate) fn caller(&self, secret: &str) -> Option<Caller> {
        let class = self.class();
        if let Some(guest) = class.guest(secret) {
            Some(Caller::Guest(guest))
        } else if is_same_secret(secret, &self.host_secret) {
            Some(Caller::Host)
        } else if is_same_secret(secret, &class.key.guest_secret()) {
            Some(Caller::Visitor)
        } else {
            let ticket = lock(&self.ticket);
            ticket.as_ref().filter(|it| is_same_secret(secret, it)).map(|_| Caller::Opened)
        }
    }

    /// Runs blocking work on the caller's handle. A guest waits for their turn, and is charged for
    /// the work on every thread. Once begun, it is finished and charged even if they hang up.
    pub(crate) async fn work<T: Send + 'static>(
        &self,
        caller: &Caller,
        work: impl FnOnce(&Handle) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let task = match caller.guest().cloned() {
            None => {
                let class = self.class();
                tokio::task::spawn_blocking(move || work(&class.engine))
            }
            Some(guest) => {
                let turn = guest.take_turn().await?;
                tokio::task::spawn_blocking(move || {
                    let own_time = ThreadTime::now();
                    let (done, usage) = guest.rights.metered(|| work(guest.rights.engine()));
                    guest.charge(own_time.elapsed(), usage);
                    drop(turn);
                    done
                })
            }
        };
        task.await.map_err(Refusal::failure)
    }
}

/// Compares hashes, in constant time, so that timing reveals nothing about the secret.
pub(crate) fn is_same_secret(one: &str, other: &str) -> bool {
    blake3::hash(one.as_bytes()) == blake3::hash(other.as_bytes())
}
