//! Replacing a file whole or not at all, and leaving it the same file in every other way.

use std::{
    fs::{self, File, Metadata, Permissions},
    io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

/// More symbolic links than any system follows.
const MAX_LINKS: usize = 64;
/// A name of this many bytes has room for our endings and a temporary file's within the usual limit of 255.
const ROOMY_NAME: usize = 200;

/// A file being written. Dropped before [`Self::commit`], it leaves the old one as it was.
pub struct Replacement {
    writer: BufWriter<File>,
    ending: Ending,
}

/// How what was written takes the old file's place.
enum Ending {
    /// It went straight to a device or a pipe.
    Stream,
    Rename(AtomicWriteFile),
    /// The name is too long to make a temporary one from, so the new contents go by way of a shorter one, `spare`.
    RenameTwice {
        staged: AtomicWriteFile,
        spare: PathBuf,
        target: PathBuf,
    },
    /// A rename would split hard links or change the owner. The new contents first get a name of their own, `spare`,
    /// which outlives a crash while they are copied over `target`.
    Copy {
        staged: AtomicWriteFile,
        spare: PathBuf,
        target: File,
    },
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Self> {
        let ending = Ending::choose(path)?;
        let file = match &ending {
            Ending::Stream => File::options().append(true).open(path)?,
            Ending::Rename(staged) | Ending::RenameTwice { staged, .. } | Ending::Copy { staged, .. } => {
                staged.as_file().try_clone()?
            }
        };
        Ok(Self { writer: BufWriter::with_capacity(256 << 10, file), ending })
    }

    /// Finds out now whether the file may be replaced and the disk has any room, and leaves nothing behind.
    pub fn check(path: &Path) -> io::Result<()> {
        match Ending::choose(path)? {
            Ending::Stream => Ok(()),
            Ending::Rename(mut staged) | Ending::RenameTwice { mut staged, .. } | Ending::Copy { mut staged, .. } => {
                staged.write_all(b"\n")
            }
        }
    }

    pub fn set_permissions(&self, permissions: Permissions) -> io::Result<()> {
        self.writer.get_ref().set_permissions(permissions)
    }

    /// Puts the new contents in place, and waits until the disk has them.
    pub fn commit(self) -> io::Result<()> {
        drop(self.writer.into_inner()?);
        match self.ending {
            Ending::Stream => Ok(()),
            Ending::Rename(staged) => staged.commit(),
            Ending::RenameTwice { staged, spare, target } => {
                staged.commit()?;
                fs::rename(spare, &target)?;
                // Not every system can open a folder to sync it.
                File::open(target.with_file_name("")).map_or(Ok(()), |folder| folder.sync_all())
            }
            Ending::Copy { staged, spare, mut target } => {
                staged.commit()?;
                overwrite(&mut target, &mut File::open(&spare)?).map_err(|error| {
                    io::Error::new(error.kind(), format!("{error}; the new contents are in {}", spare.display()))
                })?;
                fs::remove_file(spare)
            }
        }
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Ending {
    fn choose(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            Ok(old) if old.is_dir() => Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder")),
            Ok(old) if !old.is_file() || names_a_stream(path) => Ok(Self::Stream),
            Ok(old) if old.permissions().readonly() => {
                Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"))
            }
            Ok(old) => Self::for_existing(&fs::canonicalize(path)?, &old),
            Err(error) if error.kind() == ErrorKind::NotFound => Self::for_new(path),
            Err(error) => Err(error),
        }
    }

    fn for_new(path: &Path) -> io::Result<Self> {
        // Links to a file that does not exist yet are followed too.
        let follow = |link: &PathBuf| Some(link.with_file_name("").join(fs::read_link(link).ok()?));
        let target = std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last();
        let target = std::path::absolute(target.as_deref().unwrap_or(path))?;
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if names_a_folder || !target.parent().is_some_and(Path::is_dir) {
            return Err(io::Error::new(ErrorKind::NotFound, "its folder does not exist"));
        }
        if has_long_name(&target) {
            let spare = spare_for_long_name(&target);
            return Ok(Self::RenameTwice { staged: AtomicWriteFile::open(&spare)?, spare, target });
        }
        AtomicWriteFile::open(target).map(Self::Rename)
    }

    fn for_existing(path: &Path, old: &Metadata) -> io::Result<Self> {
        // A rename asks only the folder for permission, so the file is asked here.
        let target = File::options().write(true).open(path)?;
        let spare = if has_long_name(path) {
            spare_for_long_name(path)
        } else {
            let staged = AtomicWriteFile::open(path)?;
            if can_stand_in(&staged.metadata()?, old) {
                return Ok(Self::Rename(staged));
            }
            unused_name(path, "saving")
        };
        let staged = AtomicWriteFile::open(&spare)?;
        staged.set_permissions(old.permissions())?;
        if can_stand_in(&staged.metadata()?, old) {
            return Ok(Self::RenameTwice { staged, spare, target: path.into() });
        }
        Ok(Self::Copy { staged, spare, target })
    }
}

/// `/dev/stdout` is a stream even when it leads to a file.
pub fn names_a_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
}

#[cfg(unix)]
fn can_stand_in(new: &Metadata, old: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    old.nlink() == 1 && new.uid() == old.uid() && new.gid() == old.gid()
}

#[cfg(not(unix))]
fn can_stand_in(_: &Metadata, _: &Metadata) -> bool {
    true
}

/// The part beyond the old end goes first, so that a full disk shows before any old byte is lost.
fn overwrite(target: &mut File, source: &mut File) -> io::Result<()> {
    let old_len = target.seek(SeekFrom::End(0))?;
    source.seek(SeekFrom::Start(old_len))?;
    if let Err(error) = io::copy(source, target) {
        target.set_len(old_len)?;
        return Err(error);
    }
    source.rewind()?;
    target.rewind()?;
    io::copy(&mut Read::take(&*source, old_len), target)?;
    target.set_len(source.metadata()?.len())?;
    target.sync_all()
}

/// Copies a file to an unused name that ends in `.bak`, and returns that.
pub fn back_up(path: &Path) -> io::Result<PathBuf> {
    let backup = unused_name(path, "bak");
    let mut original = File::open(path)?;
    let mut copy = Replacement::begin(&backup)?;
    copy.set_permissions(original.metadata()?.permissions())?;
    io::copy(&mut original, &mut copy)?;
    copy.commit()?;
    Ok(backup)
}

fn has_long_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.len() > ROOMY_NAME)
}

/// It has a random part, since long names that are saved side by side may differ only in what is cut off.
fn spare_for_long_name(path: &Path) -> PathBuf {
    unused_name(path, &format!("{:08x}.saving", rand::random::<u32>()))
}

/// `path` with `.ending` added, or `.2.ending` and so on where that is taken. A long name is cut to make room.
pub fn unused_name(path: &Path, ending: &str) -> PathBuf {
    let whole = path.file_name().unwrap_or_default().to_string_lossy();
    let cut = &whole[..whole.floor_char_boundary(ROOMY_NAME)];
    let path = if has_long_name(path) { path.with_file_name(cut) } else { path.into() };
    let mut name = path.with_added_extension(ending);
    for number in 2..u32::MAX {
        if name.symlink_metadata().is_err() {
            break;
        }
        name = path.with_added_extension(format!("{number}.{ending}"));
    }
    name
}
