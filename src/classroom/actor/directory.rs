//! Which classes there are, and how to find one by its code.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use sha2::{Digest, Sha256};
use tokio::sync::Mutex;

use super::handle::ClassHandle;
use super::owner::{ClassAmendment, OwnerCommand, OwnerReply, check_title};
use super::published::Published;
use super::requests::{Request, Requests, Stopped};
use crate::classroom::class::{ClassCode, ClassId, ClassRecord, MOST_CLASSES, Reply, TeacherError};
use crate::classroom::secrets::secret_key;

/// A class as it was when it was looked up.
#[derive(Clone, Debug)]
pub(crate) struct FoundClass {
    pub(crate) record: Arc<ClassRecord>,
    pub(crate) handle: Arc<ClassHandle>,
}

/// Anybody may read it, but only the actor changes it, in step with the classes that it runs.
#[derive(Debug)]
pub(crate) struct Directory {
    requests: Requests,
    /// This one is never deleted, so a plain connection finds it without the lock.
    first: Arc<ClassHandle>,
    entries: RwLock<Entries>,
    /// The owner's changes are made one at a time, since each is worked out from the last.
    changing: Arc<Mutex<()>>,
    entropy: fn() -> u64,
}

#[derive(Debug)]
struct Entries {
    by_id: BTreeMap<ClassId, FoundClass>,
    by_code: HashMap<ClassCode, ClassId>,
    last_id: ClassId,
}

impl Directory {
    /// `classes` must begin with the first class.
    pub(super) fn new(
        requests: Requests,
        classes: Vec<(ClassRecord, Arc<Published>)>,
        last_id: ClassId,
        entropy: fn() -> u64,
    ) -> Self {
        let mut entries = Entries {
            by_id: BTreeMap::new(),
            by_code: HashMap::new(),
            last_id,
        };
        for (record, published) in classes {
            let handle = ClassHandle::new(record.id, requests.clone(), published);
            entries.put(record, Arc::new(handle));
        }
        Self {
            requests,
            first: Arc::clone(&entries.by_id[&ClassId::FIRST].handle),
            entries: RwLock::new(entries),
            changing: Arc::default(),
            entropy,
        }
    }

    pub(crate) fn first_handle(&self) -> Arc<ClassHandle> {
        Arc::clone(&self.first)
    }

    pub(crate) fn get(&self, id: ClassId) -> Option<FoundClass> {
        self.read().by_id.get(&id).cloned()
    }

    pub(crate) fn with_code(&self, typed: &str) -> Option<FoundClass> {
        let code = ClassCode::typed(typed);
        let entries = self.read();
        entries.by_id.get(entries.by_code.get(&code)?).cloned()
    }

    pub(crate) fn has_several(&self) -> bool {
        self.read().by_id.len() > 1
    }

    /// Every class, in the order in which they were made.
    pub(crate) fn all(&self) -> Vec<Arc<ClassRecord>> {
        self.read()
            .by_id
            .values()
            .map(|class| Arc::clone(&class.record))
            .collect()
    }

    /// The class that has a player with this rejoin code.
    pub(crate) async fn with_player(&self, code: &str) -> Result<Option<FoundClass>, Stopped> {
        let id = self
            .requests
            .ask(|reply| Request::FindCode(code.to_owned(), reply))
            .await?;
        Ok(id.and_then(|id| self.get(id)))
    }

    /// The change is made only once it is saved.
    pub(crate) async fn command(&self, command: OwnerCommand) -> Result<OwnerReply, Stopped> {
        let guard = Arc::clone(&self.changing).lock_owned().await;
        let planned = match command {
            OwnerCommand::Create { title } => self.plan_new(&title),
            OwnerCommand::Amend(id, change) => self.plan_amendment(id, change),
        };
        let Ok((record, _)) = &planned else {
            return Ok(planned);
        };
        Ok(
            match self
                .requests
                .ask(|reply| Request::PutClass(record.clone(), guard, reply))
                .await?
            {
                Reply::TeacherRefused(refusal) => Err(refusal),
                _ => planned,
            },
        )
    }

    /// Returns whether the key is now in the data file. If it is not, it never will be.
    pub(crate) async fn save_owner_key(&self, key: String) -> Result<bool, Stopped> {
        let reply = self
            .requests
            .ask(|reply| Request::SaveOwnerKey(key, reply))
            .await?;
        Ok(matches!(reply, Reply::Done))
    }

    pub(crate) async fn delete(&self, id: ClassId) -> Result<Reply, Stopped> {
        if id == ClassId::FIRST {
            return Ok(Reply::TeacherRefused(TeacherError::FirstClass));
        }
        self.requests
            .ask(|reply| Request::DeleteClass(id, reply))
            .await
    }

    /// Has the actor save what is left and end.
    pub(crate) async fn stop(&self) {
        // If this fails, it has ended already.
        let _ = self.requests.send(Request::Stop).await;
    }

    /// Whether this is the id of a class that has yet to be made.
    pub(super) fn is_next(&self, id: ClassId) -> bool {
        id > self.read().last_id
    }

    /// Lists a new class, which the actor must start before it serves another request.
    pub(super) fn insert(&self, record: ClassRecord, published: Arc<Published>) {
        let handle = ClassHandle::new(record.id, self.requests.clone(), published);
        self.write().put(record, Arc::new(handle));
    }

    /// Replaces a class's record, unless the class has been deleted.
    pub(super) fn replace(&self, record: ClassRecord) {
        if let Some(old) = self.get(record.id) {
            let mut entries = self.write();
            entries.remove(record.id);
            entries.put(record, old.handle);
        }
    }

    fn plan_new(&self, title: &str) -> OwnerReply {
        let title = check_title(title)?;
        let entries = self.read();
        if entries.by_id.len() >= MOST_CLASSES {
            return Err(TeacherError::TooManyClasses {
                limit: MOST_CLASSES,
            });
        }
        let key = secret_key(self.entropy);
        let record = ClassRecord {
            id: ClassId(entries.last_id.0 + 1),
            code: entries.unused_code(self.entropy),
            title,
            key: Some(Sha256::digest(&key).into()),
            // With one salt, a rejoin code is hashed once to be looked for in every class.
            salt: entries.by_id[&ClassId::FIRST].record.salt,
        };
        Ok((record, Some(key)))
    }

    fn plan_amendment(&self, id: ClassId, change: ClassAmendment) -> OwnerReply {
        let title = change.title.as_deref().map(check_title).transpose()?;
        let old = self.get(id).ok_or(TeacherError::NoSuchClass)?.record;
        let key = change.new_key.then(|| secret_key(self.entropy));
        let kept_key = old.key.filter(|_| !change.no_key && !change.new_code);
        let record = ClassRecord {
            title: title.unwrap_or_else(|| old.title.clone()),
            code: if change.new_code {
                self.read().unused_code(self.entropy)
            } else {
                old.code.clone()
            },
            key: key
                .as_ref()
                .map(|key| Sha256::digest(key).into())
                .or(kept_key),
            ..*old
        };
        Ok((record, key))
    }

    pub(super) fn remove(&self, id: ClassId) {
        self.write().remove(id);
    }

    fn read(&self) -> RwLockReadGuard<'_, Entries> {
        self.entries.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Entries> {
        self.entries.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Entries {
    fn put(&mut self, record: ClassRecord, handle: Arc<ClassHandle>) {
        self.last_id = self.last_id.max(record.id);
        self.by_code.insert(record.code.clone(), record.id);
        self.by_id.insert(
            record.id,
            FoundClass {
                record: Arc::new(record),
                handle,
            },
        );
    }

    fn remove(&mut self, id: ClassId) {
        if let Some(class) = self.by_id.remove(&id) {
            self.by_code.remove(&class.record.code);
        }
    }

    fn unused_code(&self, entropy: fn() -> u64) -> ClassCode {
        // There are 190 million codes, so this nearly always ends with the first.
        loop {
            let code = ClassCode::from_entropy(entropy());
            if !self.by_code.contains_key(&code) {
                return code;
            }
        }
    }
}
