/** Uploads a file as a phone does, and answers with S3's status. `declared` is what it tells the API instead. */
export async function uploadMedia(study, phone, id, bytes, declared = {}) {
  const body = { contentType: 'image/png', bytes: bytes.length, ...declared };
  const { upload } = await phone.call('PUT /v1/experiments/{id}/media/{media}', {
    params: { id: study.id, media: id },
    body,
  });
  if (!upload) return 'stored already';
  const form = new FormData();
  for (const [name, value] of Object.entries(upload.fields)) form.append(name, value);
  form.append('file', new Blob([bytes]));
  const response = await fetch(upload.url, { method: 'POST', body: form });
  await response.arrayBuffer();
  return response.status;
}
