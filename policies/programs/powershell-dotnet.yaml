# .NET methods that PowerShell calls, as TYPE::METHOD. Operands are the arguments, after the object's own path if it
# has one. A constructor is `new`.

System.IO.File::Delete: { operands: [delete nofollow], prints: nothing }
System.IO.Directory::Delete: { operands: [delete recursive nofollow], prints: nothing }
System.IO.File::ReadAllText: &file-readalltext { operands: [read], is: readonly }
System.IO.File::ReadAllLines: *file-readalltext
System.IO.File::ReadAllBytes: *file-readalltext
System.IO.File::ReadLines: *file-readalltext
System.IO.File::OpenRead: *file-readalltext
System.IO.File::OpenText: *file-readalltext
System.IO.File::ReadAllTextAsync: *file-readalltext
System.IO.File::ReadAllBytesAsync: *file-readalltext
System.IO.File::ReadAllLinesAsync: *file-readalltext
Scripting.FileSystemObject::OpenTextFile: { operands: [read] }
System.IO.StreamReader::new: { operands: [read], is: readonly }
System.IO.File::WriteAllText: &file-writealltext { operands: [write, content], prints: nothing }
System.IO.File::WriteAllLines: *file-writealltext
System.IO.File::WriteAllBytes: *file-writealltext
System.IO.File::WriteAllTextAsync: *file-writealltext
System.IO.File::AppendAllText: &file-appendalltext { is: keeps, operands: [write, content], prints: nothing }
System.IO.File::AppendAllLines: *file-appendalltext
System.IO.File::Create: &file-create { operands: [write] }
System.IO.File::CreateText: *file-create
System.IO.File::AppendText: &file-keeps { is: keeps, operands: [write] }
System.IO.File::OpenWrite: *file-create
System.IO.File::SetAttributes: *file-keeps
System.IO.File::SetAccessControl: *file-keeps
System.IO.File::Encrypt: *file-create
System.IO.File::CreateSymbolicLink: *file-create
System.IO.StreamWriter::new: { operands: [write] }
System.IO.StreamWriter::Write: &writer-write { operands: [content] }
System.IO.StreamWriter::WriteLine: *writer-write
System.IO.File::Open: &file-open { operands: [unknown] }
System.IO.FileStream::new: *file-open
System.IO.File::Copy: { operands: [copy, destination], is: onto }
System.IO.File::Move: &file-move { operands: [move, destination], is: onto }
System.IO.File::Replace: *file-move
System.IO.Directory::Move: *file-move
System.IO.Directory::CreateDirectory: { is: keeps, operands: [write folder] }
System.IO.File::Exists: &file-exists { operands: [name], is: readonly }
System.IO.File::GetAttributes: *file-exists
System.IO.File::GetLastWriteTime: *file-exists
System.IO.File::GetCreationTime: *file-exists
System.IO.Directory::Exists: *file-exists
System.IO.Directory::GetFiles: *file-exists
System.IO.Directory::GetDirectories: *file-exists
System.IO.Directory::GetFileSystemEntries: *file-exists
System.IO.Directory::EnumerateFiles: *file-exists
System.IO.Directory::EnumerateDirectories: *file-exists
System.IO.Directory::EnumerateFileSystemEntries: *file-exists
System.IO.Compression.ZipFile::CreateFromDirectory: { operands: [read recursive, output] }
System.IO.Compression.ZipFile::ExtractToDirectory: { operands: [read, write] }
Microsoft.VisualBasic.FileIO.FileSystem::DeleteDirectory: &filesystem-deletedirectory { operands: [delete recursive] }
Microsoft.VisualBasic.FileIO.FileSystem::DeleteFile: *filesystem-deletedirectory
Scripting.FileSystemObject::DeleteFolder: *filesystem-deletedirectory
Scripting.FileSystemObject::DeleteFile: *filesystem-deletedirectory
System.Net.WebClient::new: &inert { is: inert, operands: value }
System.Net.Http.HttpClient::new: *inert
System.Net.WebClient::DownloadString: &webclient-downloadstring { operands: [url] }
System.Net.WebClient::DownloadData: *webclient-downloadstring
System.Net.WebClient::OpenRead: *webclient-downloadstring
System.Net.WebClient::DownloadStringTaskAsync: *webclient-downloadstring
System.Net.WebClient::DownloadFile: &webclient-downloadfile { operands: [url, output] }
System.Net.WebClient::DownloadFileAsync: *webclient-downloadfile
System.Net.WebClient::DownloadFileTaskAsync: *webclient-downloadfile
System.Net.WebClient::UploadString: &webclient-uploadstring { operands: [url, content...] }
System.Net.WebClient::UploadData: *webclient-uploadstring
System.Net.WebClient::UploadValues: *webclient-uploadstring
System.Net.WebClient::UploadFile: { operands: [url, read...] }
System.Net.Http.HttpClient::GetAsync: &httpclient-getasync { operands: [url, content...] }
System.Net.Http.HttpClient::GetStringAsync: *httpclient-getasync
System.Net.Http.HttpClient::GetByteArrayAsync: *httpclient-getasync
System.Net.Http.HttpClient::GetStreamAsync: *httpclient-getasync
System.Net.Http.HttpClient::PostAsync: *httpclient-getasync
System.Net.Http.HttpClient::PutAsync: *httpclient-getasync
System.Net.Http.HttpClient::PatchAsync: *httpclient-getasync
System.Net.Http.HttpClient::DeleteAsync: *httpclient-getasync
System.Net.WebRequest::Create: &webrequest-create { operands: [url] }
System.Net.WebRequest::CreateHttp: *webrequest-create
System.Net.HttpWebRequest::Create: *webrequest-create
System.Net.Sockets.TcpClient::new: &tcpclient-new { operands: [host] }
System.Net.Sockets.TcpClient::Connect: *tcpclient-new
System.Environment::SetEnvironmentVariable: { operands: value }
System.Diagnostics.Process::Start: { operands: value }
WScript.Shell::Run: &shell-run { operands: [code:cmd] }
WScript.Shell::Exec: *shell-run
Microsoft.VisualBasic.Interaction::Shell: *shell-run
Microsoft.Win32.Registry::SetValue: { operands: [value, value, content] }
Microsoft.Win32.Registry::GetValue: { operands: value, is: readonly }

# Methods of an object whose type is not known. They get their arguments only if they are listed here.
System.Object::Load: { operands: [read] }
System.Object::Save: { operands: [write] }
System.Object::DeleteSubKeyTree: { operands: value }
System.Object::DeleteSubKey: { operands: value }
