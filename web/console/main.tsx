document.title = 'Daybook';
